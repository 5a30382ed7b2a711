/* Stavrolexo.exe: runs the game in the Python beside it, inside this process.
 *
 * Every argument comes after the module's name, where Python takes none of them for a flag.
 */
#include <stdlib.h>
#include <wchar.h>
#include <windows.h>

#define PATH_LENGTH_MAX 32768

typedef int (*PythonMain)(int, wchar_t **);

int WINAPI wWinMain(HINSTANCE instance, HINSTANCE previous, PWSTR line, int show) {
    /* Python starts its workers as its first argument, so that is pythonw.exe and not this. */
    static wchar_t python[PATH_LENGTH_MAX + 16];
    GetModuleFileNameW(NULL, python, PATH_LENGTH_MAX);
    wchar_t *name = wcsrchr(python, L'\\') + 1;
    wcscpy(name, PYTHON_DLL);
    HMODULE library = LoadLibraryW(python);
    PythonMain python_main = library ? (PythonMain)GetProcAddress(library, "Py_Main") : NULL;
    wchar_t **arguments = calloc(__argc + 4, sizeof *arguments);
    if (!python_main || !arguments) {
        MessageBoxW(NULL,
                    L"Stavrolexo is damaged. Please install it again; your games are kept.\n\n"
                    L"Το Stavrolexo έχει χαλάσει. Εγκατάστησέ το ξανά· οι παρτίδες σου δεν θα χαθούν.",
                    L"Stavrolexo", MB_ICONERROR);
        return 1;
    }
    wcscpy(name, L"pythonw.exe");
    int count = 0;
    arguments[count++] = python;
    arguments[count++] = L"-I";
    arguments[count++] = L"-m";
    arguments[count++] = L"stavrolexo.client.desktop";
    for (int given = 1; given < __argc; given++) {
        arguments[count++] = __wargv[given];
    }
    return python_main(count, arguments);
}
