// Plays the other programs of a Windows desktop, for test_windows.py.
#include <windows.h>
// After windows.h, which it needs.
#include <shlobj.h>

#include <cstdio>
#include <cstring>
#include <span>
#include <string>

#include "gdextension_interface.h"

namespace {

/// Holds a file open, as an editor does, until standard input ends.
int hold(const wchar_t* file, DWORD sharing) {
    if (CreateFileW(file, GENERIC_READ | GENERIC_WRITE, sharing, nullptr, OPEN_EXISTING, 0,
                    nullptr) == INVALID_HANDLE_VALUE)
        return 1;
    std::puts("held");
    std::fflush(stdout);
    std::getchar();
    return 0;
}

/// Drops a file on a window, as Explorer does: the message names a block of memory in the window's
/// own process.
int drop(const wchar_t* title, const std::wstring& file) {
    HWND window = FindWindowW(nullptr, title);
    DWORD owner = 0;
    if (!window || GetWindowThreadProcessId(window, &owner) == 0) return 1;
    if ((GetWindowLongW(window, GWL_EXSTYLE) & WS_EX_ACCEPTFILES) == 0) return 2;
    HANDLE process = OpenProcess(PROCESS_ALL_ACCESS, FALSE, owner);
    const DROPFILES header{sizeof(DROPFILES), {}, FALSE, TRUE};
    auto* block =
        static_cast<char*>(VirtualAllocEx(process, nullptr, 1 << 16, MEM_COMMIT, PAGE_READWRITE));
    WriteProcessMemory(process, block, &header, sizeof(header), nullptr);
    WriteProcessMemory(process, block + sizeof(header), file.data(), 2 * file.size(), nullptr);
    return PostMessageW(window, WM_DROPFILES, reinterpret_cast<WPARAM>(block), 0) ? 0 : 3;
}

/// Starts a program as a double click does: with a terminal of its own, if it wants one.
int click(std::wstring line) {
    STARTUPINFOW start{};
    start.cb = sizeof(start);
    PROCESS_INFORMATION started{};
    return CreateProcessW(nullptr, line.data(), nullptr, nullptr, FALSE, CREATE_NEW_CONSOLE,
                          nullptr, nullptr, &start, &started)
               ? 0
               : 1;
}

// Enough of Godot to register classes with. A StringName is a pointer to its text, and every other
// call does nothing.
std::intptr_t nothing() {
    return 0;
}

void new_name(const char** name, const char* text) {
    *name = _strdup(text);
}

void register_class(void* /*library*/, const char** name, const char** parent) {
    std::printf("class %s extends %s\n", *name, *parent);
}

void register_method(void* /*library*/, const char** owner,
                     const GDExtensionClassMethodInfo* method) {
    std::printf("method %s.%s\n", *owner, *static_cast<const char**>(method->name));
}

void unregister_class(void* /*library*/, const char** name) {
    std::printf("gone %s\n", *name);
}

void* does_nothing() {
    return reinterpret_cast<void*>(nothing);
}

GDExtensionInterfaceFunctionPtr engine_call(const char* text) {
    const std::string name = text;
    void* call = reinterpret_cast<void*>(nothing);
    if (name.starts_with("get_variant_") || name.starts_with("variant_get_ptr_"))
        call = reinterpret_cast<void*>(does_nothing);
    if (name == "string_name_new_with_utf8_chars") call = reinterpret_cast<void*>(new_name);
    if (name.substr(0, name.size() - 1) == "classdb_register_extension_class")
        call = reinterpret_cast<void*>(register_class);
    if (name == "classdb_register_extension_class_method")
        call = reinterpret_cast<void*>(register_method);
    if (name == "classdb_unregister_extension_class")
        call = reinterpret_cast<void*>(unregister_class);
    return reinterpret_cast<GDExtensionInterfaceFunctionPtr>(call);
}

int load_addon(const wchar_t* file) {
    HMODULE library = LoadLibraryW(file);
    const auto start = reinterpret_cast<GDExtensionInitializationFunction>(
        reinterpret_cast<void*>(GetProcAddress(library, "leafcast_start")));
    GDExtensionInitialization steps{};
    if (!start || start(engine_call, library, &steps) == 0) return 1;
    steps.initialize(steps.userdata, GDEXTENSION_INITIALIZATION_SCENE);
    steps.deinitialize(steps.userdata, GDEXTENSION_INITIALIZATION_SCENE);
    FreeLibrary(library);
    return GetModuleHandleW(file) ? 2 : 0;
}

}  // namespace

int wmain(int count, wchar_t** words) {  // NOLINT(readability-identifier-naming)
    const std::span arguments(words, static_cast<size_t>(count));
    const std::wstring role = arguments[1];
    if (role == L"hold") return hold(arguments[2], std::stoul(arguments[3]));
    if (role == L"drop") return drop(arguments[2], arguments[3]);
    if (role == L"click") return click(arguments[2]);
    return load_addon(arguments[2]);
}
