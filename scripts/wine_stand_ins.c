// Two parts of Windows that Wine 8 lacks. scripts/wine builds this file under the name of each one's DLL.
#include <windows.h>
#include <ntsecapi.h>

// bcryptprimitives.dll: Rust programs get their random numbers here.
__declspec(dllexport) BOOL ProcessPrng(PBYTE data, SIZE_T size) { return RtlGenRandom(data, size); }

// Windows.UI.ViewManagement.dll: Qt asks a UISettings object for the accent colour, and aborts if there is none.
// A COM object points to a table of methods. Its own method follows the six of IInspectable.
static HRESULT query_interface(void *self, REFIID id, void **found) { *found = self; return S_OK; }
static ULONG count_references(void *self) { return 1; }
#define METHODS(own) {query_interface, count_references, count_references, NULL, NULL, NULL, own}

static HRESULT get_color_value(void *self, int kind, BYTE *argb) {
    CopyMemory(argb, "\xff\x00\x78\xd4", 4);
    return S_OK;
}
static void *settings_methods[] = METHODS(get_color_value), *settings = settings_methods;

static HRESULT activate_instance(void *self, void **made) { *made = &settings; return S_OK; }
static void *factory_methods[] = METHODS(activate_instance), *factory = factory_methods;

__declspec(dllexport) HRESULT DllGetActivationFactory(void *name, void **found) { *found = &factory; return S_OK; }
