from stsim_core.cli import main

raise SystemExit(main())
