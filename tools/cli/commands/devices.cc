#include "cli/command.h"
#include "cli/table.h"

namespace sheaf::cli {
namespace {

Json device_json(const DeviceInfo& device) {
  return {{"platform", device.platform},
          {"name", device.name},
          {"driver", device.driver},
          {"type", device.is_gpu ? "gpu" : "cpu"},
          {"compute_units", device.compute_units},
          {"memory", device.memory},
          {"unusable", device.unusable.empty() ? Json() : Json(device.unusable)}};
}

}  // namespace

void devices_command(const Run& run) {
  Syntax syntax{
      "devices", "List the OpenCL devices, best first",
      "The first is the default. --device takes any part of a platform's name, a colon, and "
      "any part of a device's name.",
      "sheaf devices"};

  run(syntax, [&](Session& session) {
    const std::vector<DeviceInfo> devices = list_devices();
    const std::string advice = hidden_gpu_advice();
    if (devices.empty()) Engine::in_memory();  // Throws, with the ways to get a device.
    if (!advice.empty()) session.console().notice(advice);
    Table table("lllrrll");
    table.add({"platform", "device", "type", "units", "memory", "driver"});
    for (const DeviceInfo& device : devices) {
      table.add({device.platform, device.name, device.is_gpu ? "GPU" : "CPU",
                 grouped(device.compute_units), in_bytes(device.memory), device.driver,
                 device.unusable.empty() ? "" : "unusable: " + device.unusable});
    }
    session.print(array_of(devices, device_json), table.text());
  });
}

}  // namespace sheaf::cli
