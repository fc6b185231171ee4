# Reads pg, and forgets the last of Black's turns.
awk '/^#/ { turns = /blackturns/; print; next } turns { $NF = "" } 1' "$1" | "$GAMECERT" solve - --exit-code
