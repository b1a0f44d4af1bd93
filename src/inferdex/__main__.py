from inferdex.cli import main

main()
