#!/bin/sh
# The `beeroclock` command on a box, where `export` means the service's games.
if [ "$1" = export ]; then
    shift
    set -- export --data /var/lib/beeroclock "$@"
fi
exec /opt/beeroclock/current/bin/beeroclock "$@"
