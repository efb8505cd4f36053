; One of each form.
(EdgeLink (BondNode "ANY")(ListLink (WordNode "a\\")(WordNode "\"")) (alist (cons (PredicateNode "*-Mutual Info Key-*")(FloatValue 0.5 -inf))(cons (PredicateNode "*-TruthValueKey-*")(CountTruthValue 1 0 2.5))))
(Section (ctv 1 0 1/3) (Word "a" (ctv 1 0 7))
  (ConnectorSeq (Connector (WordClass "b") (ConnectorDir "+")) (Connector (Word "c") (Sex "-"))))
(cog-set-value! (Evaluation (Predicate "*-Sentence Word Pair-*") (List (Word "a") (Word "b")))
  (Predicate "*-FMI Key-*") (FloatValue +nan.0))
(cog-set-tv! (Member (Word "a") (WordClass "b")) (stv 1 1))
(Edge (LgLink "ANY") (List (Any "left-word") (Variable "$x")))
