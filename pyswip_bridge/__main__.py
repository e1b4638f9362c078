from pyswip_bridge.cli import main

raise SystemExit(main())
