"""The `kinelet` command."""

import signal
import sys

from ._kinelet import run


def main() -> None:
    # Python's own handler would act only once the command had ended.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    sys.exit(run(sys.argv))


if __name__ == "__main__":
    main()
