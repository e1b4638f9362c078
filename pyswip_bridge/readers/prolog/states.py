from pyswip_bridge.search.states import as_state as as_state
