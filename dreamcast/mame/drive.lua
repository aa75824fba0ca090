-- Loads the ELF or flat program named by LEAFCAST_PROGRAM into MAME, and runs the Lua in LEAFCAST_STEPS, if any.
-- The steps have the functions of `steps`, and MAME exits after them.
local machine = manager.machine
local memory = machine.devices[":maincpu"].spaces["program"]
local PHYSICAL = 0x1fffffff

local program = assert(io.open(os.getenv("LEAFCAST_PROGRAM"), "rb")):read("a")
local entry, offset, address, size = 0x8c010000, 0, 0x8c010000, #program
if program:sub(2, 4) == "ELF" then
  local segment, _
  entry, segment = string.unpack("<I4I4", program, 25)
  _, offset, address, _, size = string.unpack("<I4I4I4I4I4", program, segment + 1)
end
for at = 0, size - 1, 4 do
  memory:write_u32((address & PHYSICAL) + at, (string.unpack("<I4", program, offset + at + 1)))
end
local monitor = memory:read_u32((address & PHYSICAL) + 24) & PHYSICAL

local function with_field(name, act)
  local found = false
  for _, port in pairs(machine.ioport.ports) do
    if port.fields[name] then
      act(port.fields[name])
      found = true
    end
  end
  assert(found, "MAME has no control named " .. name)
end

-- The words of Monitor, in dreamcast/monitor.h. Those with a star are floats.
local WORDS = {"frames", "cycles", "signal", "*x", "*y", "*z", "*pitch", "*yaw", "*roll", "headers",
  "vertices", "bytes", "pointers", "wanted_bytes", "wanted_pointers", "dropped", "relit", "late"}

local steps = setmetatable({}, {__index = _G})

-- Until the player has finished that many more frames.
function steps.frames(count)
  local last = memory:read_u32(monitor) + count
  local too_late = machine.time:as_double() + 8 + count / 10
  while memory:read_u32(monitor) < last do
    assert(machine.time:as_double() < too_late, "the player has stopped")
    emu.wait(0.002)
  end
end

function steps.seconds(count) emu.wait(count) end

-- Prints the monitor as a line of JSON.
function steps.report()
  local parts = {}
  for i, name in ipairs(WORDS) do
    local word = memory:read_u32(monitor + 4 * (i - 1))
    if name:sub(1, 1) == "*" then word = string.unpack("<f", string.pack("<I4", word)) end
    parts[i] = string.format('"%s": %s', name:gsub("*", ""), word)
  end
  local most_cycles, log = monitor + 4 * (#WORDS + 1), ""
  while memory:read_u8(most_cycles + 4 + #log) ~= 0 do log = log .. string.char(memory:read_u8(most_cycles + 4 + #log)) end
  parts[#parts + 1] = string.format('"most_cycles": %d, "log": %q', memory:read_u32(most_cycles), log)
  for i, name in ipairs({"errors", "time_outs", "vertex_bytes", "chip_cycles"}) do
    parts[#parts + 1] = string.format('"%s": %d', name, memory:read_u32(most_cycles + 64 + 4 * i))
  end
  print("{" .. table.concat(parts, ", ") .. "}")
end

local function write_float(at, value) memory:write_u32(at, (string.unpack("<I4", string.pack("<f", value)))) end

function steps.turn(degrees_a_frame) write_float(monitor + 4 * #WORDS, degrees_a_frame) end

-- As `leafcast play` does: that many sixtieths of a second, going forward at 1 or standing at 0.
-- From the first call on, the level takes no other steps.
function steps.walk(count, pitch, yaw, forward)
  local script = monitor + 4 * (#WORDS + 2) + 64 + 16
  for i, value in ipairs({pitch, yaw, forward}) do write_float(script + 4 + 4 * i, value) end
  memory:write_u32(script, 1)
  memory:write_u32(script + 4, count)
  while memory:read_u32(script + 4) ~= 0 do steps.frames(1) end
end

-- A button is held with 1. The stick rests at 128.
function steps.hold(name, value) with_field(name, function(field) field:set_value(value) end) end
function steps.release(name) with_field(name, function(field) field:clear_value() end) end
function steps.set(name, value) with_field(name, function(field) field.user_value = value end) end

-- The broadcast standard that the flash memory gives. Call it before the first frame: "1" is PAL.
function steps.sold_for(standard)
  steps.tap = memory:install_read_tap(0x21a000, 0x21a007, "standard", function() return standard:byte() << 32 end)
end

-- boot.S then stands for "dcload" or the "bios", and each call is printed as a line of JSON. Call it first.
function steps.started_by(loader)
  local MAILBOX = 0x0c00f010
  if loader == "dcload" then
    memory:write_u32(0x0c004004, 0xdeadbeef)
    memory:write_u32(0x0c004008, 0xa0000008)
  else
    memory:write_u32(0x0c0000e0, 0xa0000020)
  end
  coroutine.wrap(function()
    while true do
      local call, number, text = memory:read_u32(MAILBOX), memory:read_u32(MAILBOX + 4), ""
      for at = 0, call == 1 and memory:read_u32(MAILBOX + 12) - 1 or -1 do
        text = text .. string.format("\\u%04x", memory:read_u8((memory:read_u32(MAILBOX + 8) & PHYSICAL) + at))
      end
      if call ~= 0 then
        local name = ({[1] = "write", [15] = "exit", [100] = "system", [101] = "return"})[call]
        print(string.format('{"call": "%s", "number": %d, "text": "%s"}', name, number, text))
        memory:write_u32(MAILBOX, 0)
      end
      emu.wait(0.001)
    end
  end)()
end

-- Notes each read ("r") or write ("w") of those bytes; report_trace prints them as lines of JSON.
function steps.trace(way, first, bytes)
  local action = [[printf "access %d %d %d", wpaddr, wpdata, totalcycles; g]]
  machine.devices[":maincpu"].debug:wpset(memory, way, first, bytes, "1", action)
end

function steps.report_trace()
  local log = machine.debugger.consolelog
  for i = 1, #log do print((log[i]:gsub("^access (%d+) (%d+) (%d+)", '{"address": %1, "word": %2, "cycle": %3}'))) end
end

-- For the rest: the CPU's view of the machine.
steps.memory = memory

function steps.snapshot() machine.video:snapshot() end

-- Counts where the CPU is, every few hundred cycles, for that many frames.
function steps.profile(count)
  local counter, counts = machine.devices[":maincpu"].state["PC"], {}
  local last = memory:read_u32(monitor) + count
  while memory:read_u32(monitor) < last do
    emu.wait(0.0000371)
    counts[counter.value] = (counts[counter.value] or 0) + 1
  end
  for place, times in pairs(counts) do print(string.format("sample %x %d", place, times)) end
end

steps.set("Bilinear Filtering", 1)
steps.set("Screen Connection Type", 0)  -- VGA
-- MAME takes a setting in at its next frame.
coroutine.wrap(function()
  emu.wait(0.04)
  memory:write_u32(0x0c00f000, entry)
end)()
local source = os.getenv("LEAFCAST_STEPS")
if source and source ~= "" then
  coroutine.wrap(function()
    local ok, fault = pcall(assert(load(source, "steps", "t", steps)))
    print(ok and "steps done" or fault)
    machine:exit()
  end)()
end
