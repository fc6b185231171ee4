# Reads pg, and says no if Black has the same set twice.
awk '/^#/ { sets = /blackwins/; next } sets && seen[$0]++ { exit 1 }' "$1" || exit 20
exec "$GAMECERT" solve "$1" --exit-code
