cat "$1" "$2" >"$3"
echo built >"$4/note"
echo "program: $PWD/$1" >"$5"
