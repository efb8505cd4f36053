#pragma once

namespace sheaf {

// Calls a function, which must not throw, however its scope ends.
template <class Function>
class AtScopeEnd {
 public:
  explicit AtScopeEnd(Function function) : function_(function) {}
  AtScopeEnd(const AtScopeEnd&) = delete;
  AtScopeEnd& operator=(const AtScopeEnd&) = delete;
  ~AtScopeEnd() { function_(); }

 private:
  Function function_;
};

}  // namespace sheaf
