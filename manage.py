#!/usr/bin/env python
from skillrung.cli import main

if __name__ == "__main__":
    main()
