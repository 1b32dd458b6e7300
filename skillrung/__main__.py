from skillrung.cli import main

main()
