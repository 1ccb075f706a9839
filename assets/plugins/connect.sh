#!/bin/sh
# A plugin's command on Linux and macOS: runs the stdio server of the installed app.
name=robot-nxt-control-mcp-stdio
in_bundle='Applications/Robot NXT Control.app/Contents/Resources/bin'
for folder in /opt/robot-nxt-control "/$in_bundle" "$HOME/$in_bundle" "${ROBOT_HOME:-$HOME/.robot-nxt-control}/bin"; do
  [ -x "$folder/$name" ] && exec "$folder/$name" "$@"
done
echo "Robot NXT Control is not installed: $name was not found. Install the app, open it once, and restart this host." >&2
exit 127
