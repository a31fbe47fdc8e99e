#!/bin/sh
# An editor for `mbr --edit-with`: attempt N makes the Nth change that clang_delta has to offer.
# The arguments, if any, are the transformations to use; `clang_delta --transformations` lists all.

PATH=$PATH:/usr/lib/cvise:/usr/libexec/cvise:/usr/local/libexec/cvise:/usr/lib/creduce:/usr/libexec
command -v clang_delta >/dev/null || { echo "clang_delta is not installed" >&2; exit 1; }

# Those that need types, which mbr's own passes do not know.
[ $# -gt 0 ] || set -- simple-inliner class-template-to-class instantiate-template-param \
  replace-dependent-name replace-dependent-typedef replace-derived-class merge-base-class \
  reduce-class-template-param aggregate-to-scalar empty-struct-to-int union-to-struct \
  reduce-pointer-level reduce-array-dim remove-array param-to-global param-to-local \
  local-to-global return-void copy-propagation callexpr-to-value

left=$MBR_ATTEMPT
for transformation; do
  while IFS= read -r file; do
    case $file in *.[cChHi] | *.cc | *.[ch]pp | *.cxx | *.ii) ;; *) continue ;; esac
    count=$(clang_delta --query-instances="$transformation" "./$file" 2>/dev/null |
      sed -n 's/^Available transformation instances: //p')
    if [ "$left" -le "${count:=0}" ]; then
      clang_delta --transformation="$transformation" --counter="$left" "./$file" >"$TMPDIR/edited" &&
        cat "$TMPDIR/edited" >"$file"
      exit
    fi
    left=$((left - count))
  done <<FILES
$MBR_FILES
FILES
done
