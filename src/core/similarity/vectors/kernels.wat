;; The hot loops of vector search. kernels.ts states what each does, and plain-kernels.ts gives the
;; same results bit for bit. `npm run generate` assembles this file.
(module
  (import "host" "memory" (memory 1))

  ;; Four rows at a time, so that each load of the query is used four times.
  (func (export "score")
    (param $query i32) (param $vectors i32) (param $stride i32) (param $rows i32) (param $count i32)
    (param $floor f64) (param $scratch i32) (param $hits i32) (result i32)
    (local $end i32) (local $next i32) (local $word i32) (local $wordsEnd i32) (local $lane i32)
    (local $a i32) (local $b i32) (local $c i32) (local $d i32) (local $cosine f32)
    (local $sumA v128) (local $sumB v128) (local $sumC v128) (local $sumD v128)
    (local $low v128) (local $high v128) (local $cosines v128)
    ;; The query in 16 bits a component. This leaves $query at its squared length.
    (local.set $word (local.get $scratch))
    (local.set $wordsEnd (i32.add (local.get $scratch)
      (i32.shl (i32.sub (local.get $stride) (i32.const 16)) (i32.const 1))))
    (loop $widen
      (v128.store (local.get $word) (v128.load8x8_s (local.get $query)))
      (local.set $query (i32.add (local.get $query) (i32.const 8)))
      (br_if $widen (i32.lt_u (local.tee $word (i32.add (local.get $word) (i32.const 16))) (local.get $wordsEnd))))

    (local.set $end (i32.add (local.get $rows) (i32.shl (local.get $count) (i32.const 2))))
    (local.set $next (local.get $hits))
    (block $done
      (loop $fours
        (br_if $done (i32.ge_u (local.get $rows) (local.get $end)))
        (local.set $a (i32.add (local.get $vectors) (i32.mul (local.get $stride) (i32.load offset=0 (local.get $rows)))))
        (local.set $b (i32.add (local.get $vectors) (i32.mul (local.get $stride) (i32.load offset=4 (local.get $rows)))))
        (local.set $c (i32.add (local.get $vectors) (i32.mul (local.get $stride) (i32.load offset=8 (local.get $rows)))))
        (local.set $d (i32.add (local.get $vectors) (i32.mul (local.get $stride) (i32.load offset=12 (local.get $rows)))))
        (local.set $sumA (local.tee $sumB (local.tee $sumC (local.tee $sumD (v128.const i32x4 0 0 0 0)))))
        (local.set $word (local.get $scratch))
        (loop $components
          (local.set $low (v128.load offset=0 (local.get $word)))
          (local.set $high (v128.load offset=16 (local.get $word)))
          (local.set $sumA (i32x4.add (local.get $sumA) (i32x4.add
            (i32x4.dot_i16x8_s (local.get $low) (v128.load8x8_s offset=0 (local.get $a)))
            (i32x4.dot_i16x8_s (local.get $high) (v128.load8x8_s offset=8 (local.get $a))))))
          (local.set $sumB (i32x4.add (local.get $sumB) (i32x4.add
            (i32x4.dot_i16x8_s (local.get $low) (v128.load8x8_s offset=0 (local.get $b)))
            (i32x4.dot_i16x8_s (local.get $high) (v128.load8x8_s offset=8 (local.get $b))))))
          (local.set $sumC (i32x4.add (local.get $sumC) (i32x4.add
            (i32x4.dot_i16x8_s (local.get $low) (v128.load8x8_s offset=0 (local.get $c)))
            (i32x4.dot_i16x8_s (local.get $high) (v128.load8x8_s offset=8 (local.get $c))))))
          (local.set $sumD (i32x4.add (local.get $sumD) (i32x4.add
            (i32x4.dot_i16x8_s (local.get $low) (v128.load8x8_s offset=0 (local.get $d)))
            (i32x4.dot_i16x8_s (local.get $high) (v128.load8x8_s offset=8 (local.get $d))))))
          (local.set $a (i32.add (local.get $a) (i32.const 16)))
          (local.set $b (i32.add (local.get $b) (i32.const 16)))
          (local.set $c (i32.add (local.get $c) (i32.const 16)))
          (local.set $d (i32.add (local.get $d) (i32.const 16)))
          (br_if $components (i32.lt_u (local.tee $word (i32.add (local.get $word) (i32.const 32))) (local.get $wordsEnd))))

        ;; Transpose while adding, so that each lane ends with one row's dot product.
        (local.set $low (i32x4.add
          (i8x16.shuffle 0 1 2 3 16 17 18 19 4 5 6 7 20 21 22 23 (local.get $sumA) (local.get $sumB))
          (i8x16.shuffle 8 9 10 11 24 25 26 27 12 13 14 15 28 29 30 31 (local.get $sumA) (local.get $sumB))))
        (local.set $high (i32x4.add
          (i8x16.shuffle 0 1 2 3 16 17 18 19 4 5 6 7 20 21 22 23 (local.get $sumC) (local.get $sumD))
          (i8x16.shuffle 8 9 10 11 24 25 26 27 12 13 14 15 28 29 30 31 (local.get $sumC) (local.get $sumD))))
        (local.set $cosines (f32x4.div
          (f32x4.convert_i32x4_s (i32x4.add
            (i8x16.shuffle 0 1 2 3 4 5 6 7 16 17 18 19 20 21 22 23 (local.get $low) (local.get $high))
            (i8x16.shuffle 8 9 10 11 12 13 14 15 24 25 26 27 28 29 30 31 (local.get $low) (local.get $high))))
          (f32x4.sqrt (f32x4.mul
            (v128.load32_splat (local.get $query))
            (v128.load32_lane 3 (local.get $d) (v128.load32_lane 2 (local.get $c)
              (v128.load32_lane 1 (local.get $b) (v128.load32_zero (local.get $a)))))))))

        (if (v128.any_true (f32x4.ge (local.get $cosines) (f32x4.splat (f32.demote_f64 (local.get $floor)))))
          (then
            (v128.store (local.get $wordsEnd) (local.get $cosines))
            (local.set $lane (i32.const 0))
            (loop $lanes
              (local.set $cosine (f32.load (i32.add (local.get $wordsEnd) (local.get $lane))))
              (i32.store offset=0 (local.get $next) (i32.load (i32.add (local.get $rows) (local.get $lane))))
              (f32.store offset=4 (local.get $next) (local.get $cosine))
              (local.set $next (i32.add (local.get $next)
                (i32.shl (f64.ge (f64.promote_f32 (local.get $cosine)) (local.get $floor)) (i32.const 3))))
              (local.set $lane (i32.add (local.get $lane) (i32.const 4)))
              (br_if $lanes (i32.and
                (i32.lt_u (local.get $lane) (i32.const 16))
                (i32.lt_u (i32.add (local.get $rows) (local.get $lane)) (local.get $end)))))))
        (local.set $rows (i32.add (local.get $rows) (i32.const 16)))
        (br $fours)))
    (i32.shr_u (i32.sub (local.get $next) (local.get $hits)) (i32.const 3)))

  (func (export "rotate") (param $values i32) (param $factors i32) (param $count i32)
    (local $end i32) (local $at i32) (local $span i32) (local $size i32)
    (local $second i32) (local $third i32) (local $fourth i32) (local $x v128) (local $y v128)
    (local $sum v128) (local $gap v128) (local $nextSum v128) (local $nextGap v128)
    (local.set $end (i32.add (local.get $values) (i32.shl (local.get $count) (i32.const 2))))
    ;; The factors, and the two butterfly stages that lie within a register.
    (local.set $at (local.get $values))
    (loop $within
      (local.set $x (f32x4.mul (v128.load (local.get $at)) (v128.load (local.get $factors))))
      (local.set $x (f32x4.add
        (f32x4.mul (local.get $x) (v128.const f32x4 1 -1 1 -1))
        (i8x16.shuffle 4 5 6 7 0 1 2 3 12 13 14 15 8 9 10 11 (local.get $x) (local.get $x))))
      (v128.store (local.get $at) (f32x4.add
        (f32x4.mul (local.get $x) (v128.const f32x4 1 1 -1 -1))
        (i8x16.shuffle 8 9 10 11 12 13 14 15 0 1 2 3 4 5 6 7 (local.get $x) (local.get $x))))
      (local.set $factors (i32.add (local.get $factors) (i32.const 16)))
      (br_if $within (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 16))) (local.get $end))))
    ;; Two stages a pass, which halves the loads and stores.
    (local.set $span (i32.const 16))
    (local.set $size (i32.shl (local.get $count) (i32.const 2)))
    (loop $passes
      (local.set $at (local.get $values))
      (loop $fours
        (local.set $second (i32.add (local.get $at) (local.get $span)))
        (local.set $third (i32.add (local.get $second) (local.get $span)))
        (local.set $fourth (i32.add (local.get $third) (local.get $span)))
        (local.set $sum (f32x4.add (local.tee $x (v128.load (local.get $at))) (local.tee $y (v128.load (local.get $second)))))
        (local.set $gap (f32x4.sub (local.get $x) (local.get $y)))
        (local.set $nextSum (f32x4.add (local.tee $x (v128.load (local.get $third))) (local.tee $y (v128.load (local.get $fourth)))))
        (local.set $nextGap (f32x4.sub (local.get $x) (local.get $y)))
        (v128.store (local.get $at) (f32x4.add (local.get $sum) (local.get $nextSum)))
        (v128.store (local.get $second) (f32x4.add (local.get $gap) (local.get $nextGap)))
        (v128.store (local.get $third) (f32x4.sub (local.get $sum) (local.get $nextSum)))
        (v128.store (local.get $fourth) (f32x4.sub (local.get $gap) (local.get $nextGap)))
        ;; At the end of a block's first quarter, jump over the other three.
        (local.set $at (i32.add (local.get $at) (i32.const 16)))
        (local.set $at (i32.add (local.get $at) (i32.mul (i32.const 3)
          (i32.and (i32.sub (local.get $at) (local.get $values)) (local.get $span)))))
        (br_if $fours (i32.lt_u (local.get $at) (local.get $end))))
      (local.set $span (i32.shl (local.get $span) (i32.const 2)))
      (br_if $passes (i32.le_u (i32.shl (local.get $span) (i32.const 2)) (local.get $size))))
    ;; An odd number of stages leaves the one between the two halves.
    (if (i32.lt_u (local.get $span) (local.get $size))
      (then
        (local.set $second (i32.add (local.get $values) (local.get $span)))
        (loop $twos
          (local.set $x (v128.load (local.get $values)))
          (local.set $y (v128.load (local.get $second)))
          (v128.store (local.get $values) (f32x4.add (local.get $x) (local.get $y)))
          (v128.store (local.get $second) (f32x4.sub (local.get $x) (local.get $y)))
          (local.set $values (i32.add (local.get $values) (i32.const 16)))
          (br_if $twos (i32.lt_u (local.tee $second (i32.add (local.get $second) (i32.const 16))) (local.get $end)))))))

  ;; Magnitudes of floats order as integers do, so each gives its low nine bits to its own answer.
  (func (export "peak") (param $values i32) (result i32)
    (local $end i32) (local $x v128) (local $places v128) (local $best v128)
    (local.set $end (i32.add (local.get $values) (i32.const 1024)))
    (local.set $places (v128.const i32x4 0 2 4 6))
    (loop $each
      (local.set $x (v128.load (local.get $values)))
      (local.set $best (i32x4.max_s (local.get $best) (v128.or
        (i32x4.shl (i32x4.shr_u (i32x4.shl (local.get $x) (i32.const 1)) (i32.const 10)) (i32.const 9))
        (v128.or (local.get $places) (i32x4.shr_u (local.get $x) (i32.const 31))))))
      (local.set $places (i32x4.add (local.get $places) (v128.const i32x4 8 8 8 8)))
      (br_if $each (i32.lt_u (local.tee $values (i32.add (local.get $values) (i32.const 16))) (local.get $end))))
    (local.set $best (i32x4.max_s (local.get $best)
      (i8x16.shuffle 8 9 10 11 12 13 14 15 0 1 2 3 4 5 6 7 (local.get $best) (local.get $best))))
    (local.set $best (i32x4.max_s (local.get $best)
      (i8x16.shuffle 4 5 6 7 0 1 2 3 12 13 14 15 8 9 10 11 (local.get $best) (local.get $best))))
    (i32.and (i32x4.extract_lane 0 (local.get $best)) (i32.const 511)))

  ;; Both passes store every candidate and advance only past those that stay: a branch there would
  ;; be mispredicted at loose thresholds.
  (func (export "sift")
    (param $heads i32) (param $tails i32) (param $own i32) (param $from i32) (param $to i32)
    (param $headLimit i32) (param $fullLimit i32) (param $out i32) (result i32)
    (local $at i32) (local $end i32) (local $next i32) (local $read i32) (local $other i32)
    (local $tail i32) (local $ownTail i32) (local $first i64) (local $second i64)
    (local.set $at (i32.add (local.get $heads) (i32.shl (local.get $own) (i32.const 4))))
    (local.set $first (i64.load offset=0 (local.get $at)))
    (local.set $second (i64.load offset=8 (local.get $at)))
    (local.set $at (i32.add (local.get $heads) (i32.shl (local.get $from) (i32.const 4))))
    (local.set $end (i32.add (local.get $heads) (i32.shl (local.get $to) (i32.const 4))))
    (local.set $next (local.get $out))
    (loop $byHead
      (i32.store (local.get $next) (local.get $at))
      (local.set $next (i32.add (local.get $next) (i32.shl
        (i32.le_u
          (i32.wrap_i64 (i64.add
            (i64.popcnt (i64.xor (local.get $first) (i64.load offset=0 (local.get $at))))
            (i64.popcnt (i64.xor (local.get $second) (i64.load offset=8 (local.get $at))))))
          (local.get $headLimit))
        (i32.const 2))))
      (br_if $byHead (i32.lt_u (local.tee $at (i32.add (local.get $at) (i32.const 16))) (local.get $end))))

    (local.set $ownTail (i32.add (local.get $tails) (i32.mul (local.get $own) (i32.const 48))))
    (local.set $end (local.get $next))
    (local.set $read (local.tee $next (local.get $out)))
    (block $done
      (loop $byAllBits
        (br_if $done (i32.ge_u (local.get $read) (local.get $end)))
        (local.set $at (i32.load (local.get $read)))
        (local.set $other (i32.shr_u (i32.sub (local.get $at) (local.get $heads)) (i32.const 4)))
        (local.set $tail (i32.add (local.get $tails) (i32.mul (local.get $other) (i32.const 48))))
        (i32.store (local.get $next) (local.get $other))
        (i64.popcnt (i64.xor (local.get $first) (i64.load offset=0 (local.get $at))))
        (i64.add (i64.popcnt (i64.xor (local.get $second) (i64.load offset=8 (local.get $at)))))
        (i64.add (i64.popcnt (i64.xor (i64.load offset=0 (local.get $ownTail)) (i64.load offset=0 (local.get $tail)))))
        (i64.add (i64.popcnt (i64.xor (i64.load offset=8 (local.get $ownTail)) (i64.load offset=8 (local.get $tail)))))
        (i64.add (i64.popcnt (i64.xor (i64.load offset=16 (local.get $ownTail)) (i64.load offset=16 (local.get $tail)))))
        (i64.add (i64.popcnt (i64.xor (i64.load offset=24 (local.get $ownTail)) (i64.load offset=24 (local.get $tail)))))
        (i64.add (i64.popcnt (i64.xor (i64.load offset=32 (local.get $ownTail)) (i64.load offset=32 (local.get $tail)))))
        (i64.add (i64.popcnt (i64.xor (i64.load offset=40 (local.get $ownTail)) (i64.load offset=40 (local.get $tail)))))
        (i32.shl (i32.le_u (i32.wrap_i64) (local.get $fullLimit)) (i32.const 2))
        (local.set $next (i32.add (local.get $next)))
        (local.set $read (i32.add (local.get $read) (i32.const 4)))
        (br $byAllBits)))
    (i32.shr_u (i32.sub (local.get $next) (local.get $out)) (i32.const 2))))
