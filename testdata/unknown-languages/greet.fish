# Greets each of its arguments.
set -g greeting Hello
function greet --argument-names name
    switch $name
        case ann bob
            echo "$greeting, $name"
        case '*'
            echo done
    end
end
for name in $argv
    if test -n $name; greet $name; else; echo none; end
end
