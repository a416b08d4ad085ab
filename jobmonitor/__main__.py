from jobmonitor.cli import main

main()
