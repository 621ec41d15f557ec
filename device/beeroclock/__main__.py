from beeroclock.cli import main

main()
