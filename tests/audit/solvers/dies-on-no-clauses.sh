# Reads QDIMACS. Any other formula goes to the rest of the command.
if grep -q '^p cnf [0-9]* 0$' "$1"; then kill -KILL $$; fi
file=$1
shift
exec "$@" "$file"
