" Trims the lines of a buffer.
let s:count = 0
function! s:Trim(line) abort
  if a:line =~ ' $'
    let s:count += 1
  elseif a:line == "end"
    return ''
  endif
  try
    call Other(a:line)
  catch /E117/
    echo 'none'
  endtry
endfunction
for text in getline(1, '$')
  call s:Trim(text)
endfor
