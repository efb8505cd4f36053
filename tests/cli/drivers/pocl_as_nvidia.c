/* A real driver under NVIDIA's name: looking a function up here finds it in PoCL, which this links.
 */
extern const char kStandsFor[];
const char kStandsFor[] = "PoCL";
