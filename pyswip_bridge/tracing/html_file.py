from pyswip_bridge.tracing.viewer.html_file import html_file as html_file
