"""Where the command starts. It imports late, so that Ctrl-C during start-up shows no traceback."""

import sys


def run() -> None:
    try:
        from printkit.cli import main
        from printkit.runtime.deep_calls import in_one_block

        in_one_block(main)
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        sys.exit(130)


if __name__ == "__main__":
    run()
