# Reads pg, and hangs if Black has two sets or more. It notes the id of the child that it waits for.
if awk '/^#/ { sets = /blackwins/; next } sets { count++ } END { exit count < 2 }' "$1"; then
    sleep 600 &
    echo $! >> children
    wait
fi
exec "$GAMECERT" solve "$1" --exit-code
