#!/bin/sh
# Runs one of the app's bundles, with the app's own executable as Node.
here=$(dirname "$(readlink -f "$0")")
app="$here/@APP@"
if [ ! -x "$app" ]; then
  echo "Robot NXT Control is being upgraded, or is damaged: $app cannot run. Try again, or install it again." >&2
  exit 127
fi
ELECTRON_RUN_AS_NODE=1 exec "$app" "$here/@BUNDLE@" "$@"
