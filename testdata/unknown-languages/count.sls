; Counts the items of a list.
(define (count-items items)
  (if (null? items) 0 (+ 1 (count-items (cdr items)))))
(define some '(1 2))
(display (count-items some))
