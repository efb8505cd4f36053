#include <algorithm>

#include "cli/command.h"
#include "cli/kernel_arguments.h"

namespace sheaf::cli {
namespace {

std::string_view name_of(ParameterRole role) {
  return std::array{"scalar", "input", "output", "unsupported"}[std::size_t(role)];
}

Json kernel_json(const KernelDescription& kernel) {
  const auto parameter = [](const KernelParameter& p) {
    return Json{{"name", p.name}, {"type", p.declared_type}, {"role", name_of(p.role)}};
  };
  return {{"name", kernel.name}, {"parameters", Json::array(kernel.parameters, parameter)}};
}

void print_kernels(Session& session, const std::vector<KernelDescription>& kernels) {
  std::string text;
  for (const KernelDescription& kernel : kernels) {
    Table table("lll");
    for (const KernelParameter& p : kernel.parameters) {
      table.add({p.name, p.declared_type, std::string(name_of(p.role))});
    }
    text += kernel.name + '\n' + table.text("  ");
  }
  session.print(Json::array(kernels, kernel_json), text);
}

const KernelDescription& find(const std::vector<KernelDescription>& kernels,
                              const std::string& name) {
  const auto found = std::ranges::find(kernels, name, &KernelDescription::name);
  if (found != kernels.end()) return *found;
  std::vector<std::string_view> names(kernels.size());
  std::ranges::transform(kernels, names.begin(), &KernelDescription::name);
  throw Error(ErrorCode::not_found, fmt::format("the program has no kernel '{}'; it has {}", name,
                                                names.empty() ? "none" : joined(names, ", ")));
}

void print_outputs(Session& session, const KernelDescription& kernel,
                   const std::vector<HostVector>& outputs) {
  Json json = Json::empty_object();
  std::string text;
  auto output = outputs.begin();
  for (const KernelParameter& parameter : kernel.parameters) {
    if (parameter.role != ParameterRole::output) continue;
    json.set(parameter.name, json_of(*output));
    text += text_of(*output++) + '\n';
  }
  session.print(json, text);
}

class KernelCommand final : public Command {
  Syntax declare() override {
    Syntax syntax{
        "kernel", "Describe an OpenCL program of your own, or run one of its kernels",
        "It prints each output vector on a line. The kernel runs once for each element of "
        "the shortest vector, whose length also fills a last integer that you leave out.",
        "sheaf kernel vectors.cl add 1,2,3 4,5,6"};
    Value url = any_text("URL", url_);
    url.kind = Value::Kind::file;
    syntax.argument(url, "opencl://PLATFORM:DEVICE/path/file.cl, or a plain path.");
    syntax.argument(any_text("NAME", name_), "The kernel to run.").required = false;
    Argument& values = syntax.argument(
        {"VECTOR", [this](const std::string& text) { values_.push_back(text); }},
        "1,2,3 for a vector, or a number for a scalar. Leave out the outputs, which start as "
        "zeros, or give every parameter, with _ for zeros.");
    values.required = false;
    values.repeats = true;
    syntax.option("--work-size", whole("N", work_size_), "Run the kernel N times instead.");
    return syntax;
  }

  void run(Session& session) override {
    const std::string& device = session.settings().open.device;
    const Program program =
        device.empty() ? Program::open(url_) : Program::open(url_, KernelQueue::open(device));
    session.timed("start device", [&] { session.name_device(program.queue().device()); });
    const std::string passed_over = program.queue().passed_over();
    if (!passed_over.empty()) session.console().notice(passed_over);
    session.timed("load program", [&] { program.kernels(); });
    if (!name_) return print_kernels(session, program.kernels());

    const KernelDescription& kernel = find(program.kernels(), *name_);
    std::vector<HostVector> outputs;
    session.timed("kernel " + kernel.name, [&] {
      outputs = program.submit(kernel.name, arguments_for(kernel, values_), work_size_).get();
    });
    print_outputs(session, kernel, outputs);
  }

  std::string url_;
  std::optional<std::string> name_;
  std::vector<std::string> values_;
  std::optional<std::size_t> work_size_;
};

}  // namespace

std::unique_ptr<Command> make_kernel() { return std::make_unique<KernelCommand>(); }

}  // namespace sheaf::cli
