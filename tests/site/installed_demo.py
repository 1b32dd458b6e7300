"""`python -m tests.site.installed_demo PATH/TO/skillrung` checks a copy installed away from the checkout."""

import sys
import time

from tests.services import running_site

from .web import signed_in

if __name__ == "__main__":
    started = time.monotonic()
    with running_site({"PYTHONPATH": ""}, "demo", program=[sys.argv[1]]) as site:
        seconds = time.monotonic() - started
        learner = signed_in(site, "learner")
        assert "Linear data structures" in learner.get("/")
        assert ".card" in learner.get("/static/css/site.css")
        assert "Traceback" not in site.output
    print(f"The installed demo works. It was ready in {seconds:.1f} s.")
