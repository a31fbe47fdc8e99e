" outline.vim - numbered table of contents for Markdown text
" Maintainer: the docs team

if exists('g:loaded_outline')
  finish
endif
let g:loaded_outline = 1

let s:defaults = {
      \ 'depth': 3,
      \ 'indent': 2,
      \ 'numbered': v:true,
      \ 'skip': ['Contents', 'Licence'],
      \ }
lockvar! s:defaults

function! s:Options(overrides) abort
  if empty(a:overrides)
    return s:defaults
  endif
  for key in keys(a:overrides)
    if !has_key(s:defaults, key)
      throw 'outline: unknown option ' . key
    endif
  endfor
  return extend(s:defaults, a:overrides)
endfunction

function! s:Slug(title) abort
  let slug = substitute(tolower(a:title), '[^a-z0-9 -]', '', 'g')
  return substitute(trim(slug), '\s\+', '-', 'g')
endfunction

" Headings inside fenced code don't count.
function! s:Headings(lines) abort
  let found = []
  let fenced = 0
  let lnum = 0
  while lnum < len(a:lines)
    let text = a:lines[lnum]
    let lnum += 1
    if text =~# '^\~\~\~'
      let fenced = !fenced
    elseif !fenced && text =~# '^#\+ '
      let level = strlen(matchstr(text, '^#\+'))
      call add(found, {'level': level, 'title': text[level + 1 :], 'lnum': lnum})
    endif
  endwhile
  return found
endfunction

function! s:Advance(counters, level) abort
  let next = a:counters[: a:level - 1]
  while len(next) < a:level
    call add(next, 0)
  endwhile
  let next[-1] += 1
  return next
endfunction

function! Outline(lines, ...) abort
  let opts = s:Options(a:0 ? a:1 : {})
  let counters = []
  let rows = []
  for head in filter(s:Headings(a:lines), {_, h -> h.level <= opts.depth})
    if index(opts.skip, head.title) >= 0
      continue
    endif
    let counters = s:Advance(counters, head.level)
    if opts.numbered
      let marker = join(counters, '.')
    else
      let marker = '-'
    endif
    let pad = repeat(' ', (head.level - 1) * opts.indent)
    call add(rows, printf('%s%s [%s](#%s)', pad, marker, head.title, s:Slug(head.title)))
  endfor
  return rows
endfunction

command! -range=% Outline call append(0, Outline(getline(<line1>, <line2>)))

augroup outline
  autocmd!
  autocmd FileType markdown nnoremap <buffer> <leader>o :Outline<CR>
augroup END

let s:sample = ['# Guide', '## Contents', '## First steps', '~~~', '# a comment', '~~~',
      \ "### What's next?", '## Licence']
try
  call setline(1, Outline(s:sample))
  call append('$', Outline(s:sample, {'depth': 2, 'numbered': v:false}))
catch /^outline:/
  echomsg v:exception
finally
  unlet s:sample
endtry
