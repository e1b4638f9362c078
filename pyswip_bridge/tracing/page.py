from pyswip_bridge.tracing.viewer.page import page as page
