#!/usr/bin/env fish
# Scale recipes and print one shopping list for the week.

set -g column_width 22
set -g list_names
set -g list_amounts
set -g list_units

set -g recipe_pancakes 4 flour:250:g milk:5:dl eggs:3:pc butter:2:tbsp
set -g recipe_dal 6 'red lentils:400:g' onions:2:pc 'coconut milk:4:dl'
set -g recipe_risotto 2 rice:180:g butter:1:tbsp 'dried porcini mushrooms (sliced):20:g'

function to_base --description 'Convert to grams, millilitres or pieces' -a amount unit
    switch $unit
        case kg
            math "$amount * 1000"
            echo g
        case dl
            math "$amount * 100"
            echo ml
        case tbsp
            math "$amount * 15"
            echo ml
        case '*'
            echo $amount
            echo $unit
    end
end

function add_item -a name amount unit
    if set -l at (contains --index -- $name $list_names)
        set list_amounts[$at] (math $list_amounts[$at] + $amount)
    else
        set -a list_names $name
        set -a list_amounts $amount
        set -a list_units $unit
    end
end

function plan
    argparse 'p/people=' q/quiet -- $argv
    or return 2
    set -q _flag_people; or set _flag_people 2

    for dish in $argv
        set -l var recipe_$dish
        if not set -q $var
            echo "I don't know how to make $dish"
            continue
        end
        set -l recipe $$var
        set -l factor (math $_flag_people / $recipe[1])
        for entry in $recipe[2..-1]
            set -l parts (string split : $entry)
            set -l base (to_base $parts[2] $parts[3])
            add_item $parts[1] (math --scale 1 "$base[1] * $factor") $base[2]
        end
        if not set -q _flag_quiet
            echo "planned $dish for $_flag_people"
        end
    end
end

function pretty -a amount unit
    if test $unit = pc
        math "ceil($amount)"
    else if test $amount -ge 1000; and test $unit = g
        echo (math $amount / 1000) kg
    else
        echo (math "round($amount)") $unit
    end
end

# Dots lead the eye from the name to the amount.
function leader -a label
    set -l gap (math $column_width - (string length -- $label))
    echo -n $label (string repeat -n $gap .)
end

function print_list
    set -l i 1
    begin
        echo 'Shopping list'
        string repeat -n 32 =
    end
    while test $i -le (count $list_names)
        printf '%s %s\n' (leader $list_names[$i]) (pretty $list_amounts[$i] $list_units[$i])
        set i (math $i + 1)
    end
end

plan --people 3 pancakes dal
plan -q -p 4 risotto goulash
print_list
