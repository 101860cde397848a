"""Where the command starts. It imports late, so that Ctrl-C during start-up shows no traceback."""

import gc
import sys


def run() -> None:
    # A run is short and makes little garbage, so frequent collections only cost time.
    gc.set_threshold(100_000)
    try:
        from printkit.runtime.unexpected import report_stray_errors

        report_stray_errors()
        from printkit.kit.standby import ready_to_draw
        from printkit.runtime.interrupts import guard_compiled_imports
        from printkit.runtime.libraries import claim_process

        claim_process()
        guard_compiled_imports()
        with ready_to_draw(sys.argv[1:]):
            from printkit.cli import main

            main()
    except KeyboardInterrupt:
        print("Stopped.", file=sys.stderr)
        sys.exit(130)
    except Exception as error:
        from printkit.runtime.unexpected import exit_status, report

        sys.exit(exit_status([report(error)]))


if __name__ == "__main__":
    run()
