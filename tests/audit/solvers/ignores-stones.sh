# Reads pg, and skips the sections of placed stones.
awk '/^#/ { skip = /initials/ } !skip' "$1" | "$GAMECERT" solve - --exit-code
