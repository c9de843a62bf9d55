"""Windows' own dialogues: to say "starting", to say what went wrong, and to ask."""

import ctypes
import locale
import sys
from collections.abc import Callable
from ctypes import wintypes
from pathlib import Path

from core.language import Language, best_language

assert sys.platform == "win32"

_ICON = Path(sys.prefix).parent / "catch-my-feeling.ico"

# From commctrl.h and winuser.h
_TDF_USE_HICON_MAIN, _TDF_SHOW_MARQUEE_PROGRESS_BAR, _TDF_CALLBACK_TIMER = 0x2, 0x400, 0x800
_TDCBF_CLOSE_BUTTON, _IDCLOSE = 0x20, 8
_TDN_CREATED, _TDN_TIMER = 0, 4
_TDM_CLICK_BUTTON, _TDM_SET_PROGRESS_BAR_MARQUEE = 0x400 + 102, 0x400 + 107
_IMAGE_ICON, _LR_LOADFROMFILE, _LR_DEFAULTSIZE = 1, 0x10, 0x40
_MB_ICONWARNING, _MB_SETFOREGROUND = 0x30, 0x10000
_MB_YESNO, _IDYES = 0x4, 6

_Callback = ctypes.WINFUNCTYPE(
    ctypes.c_long, wintypes.HWND, wintypes.UINT, wintypes.WPARAM, wintypes.LPARAM, wintypes.LPARAM
)
_user32 = ctypes.WinDLL("user32")
_user32.LoadImageW.restype = wintypes.HANDLE
_user32.SendMessageW.argtypes = [wintypes.HWND, wintypes.UINT, wintypes.WPARAM, wintypes.LPARAM]
_user32.SetProcessDPIAware()  # or Windows blurs the dialogues on a scaled screen


class _TaskDialogConfig(ctypes.Structure):
    _layout_ = "ms"
    _pack_ = 1
    _fields_ = (
        ("cbSize", wintypes.UINT),
        ("hwndParent", wintypes.HWND),
        ("hInstance", wintypes.HINSTANCE),
        ("dwFlags", wintypes.UINT),
        ("dwCommonButtons", wintypes.UINT),
        ("pszWindowTitle", wintypes.LPCWSTR),
        ("hMainIcon", wintypes.HICON),
        ("pszMainInstruction", wintypes.LPCWSTR),
        ("pszContent", wintypes.LPCWSTR),
        ("cButtons", wintypes.UINT),
        ("pButtons", wintypes.LPVOID),
        ("nDefaultButton", wintypes.INT),
        ("cRadioButtons", wintypes.UINT),
        ("pRadioButtons", wintypes.LPVOID),
        ("nDefaultRadioButton", wintypes.INT),
        ("pszVerificationText", wintypes.LPCWSTR),
        ("pszExpandedInformation", wintypes.LPCWSTR),
        ("pszExpandedControlText", wintypes.LPCWSTR),
        ("pszCollapsedControlText", wintypes.LPCWSTR),
        ("hFooterIcon", wintypes.HICON),
        ("pszFooter", wintypes.LPCWSTR),
        ("pfCallback", _Callback),
        ("lpCallbackData", wintypes.LPARAM),
        ("cxWidth", wintypes.UINT),
    )


def system_language() -> Language:
    """Find the language in which Windows shows its own dialogues to this user."""
    identifier = ctypes.windll.kernel32.GetUserDefaultUILanguage()
    return best_language(locale.windows_locale.get(identifier))


def show_progress(title: str, heading: str, text: str, *, until: Callable[[], bool]) -> None:
    """Show a moving bar until `until()` is true, or the user closes it."""

    def notified(dialogue: int, event: int, *_details: int) -> int:
        if event == _TDN_CREATED:
            _user32.SendMessageW(dialogue, _TDM_SET_PROGRESS_BAR_MARQUEE, True, 0)
        elif event == _TDN_TIMER and until():
            _user32.SendMessageW(dialogue, _TDM_CLICK_BUTTON, _IDCLOSE, 0)
        return 0

    from_file = _LR_LOADFROMFILE | _LR_DEFAULTSIZE
    config = _TaskDialogConfig(
        cbSize=ctypes.sizeof(_TaskDialogConfig),
        dwFlags=_TDF_USE_HICON_MAIN | _TDF_SHOW_MARQUEE_PROGRESS_BAR | _TDF_CALLBACK_TIMER,
        dwCommonButtons=_TDCBF_CLOSE_BUTTON,
        pszWindowTitle=title,
        hMainIcon=_user32.LoadImageW(None, str(_ICON), _IMAGE_ICON, 0, 0, from_file),
        pszMainInstruction=heading,
        pszContent=text,
        pfCallback=_Callback(notified),
    )
    ctypes.WinDLL("comctl32").TaskDialogIndirect(ctypes.byref(config), None, None, None)


def show_problem(title: str, text: str) -> None:
    """Show a message until it is closed. Ctrl+C copies it."""
    _user32.MessageBoxW(None, text, title, _MB_ICONWARNING | _MB_SETFOREGROUND)


def ask(title: str, text: str) -> bool:
    answer: int = _user32.MessageBoxW(
        None, text, title, _MB_YESNO | _MB_ICONWARNING | _MB_SETFOREGROUND
    )
    return answer == _IDYES
