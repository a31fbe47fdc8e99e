<?php

declare(strict_types=1);

namespace Shop;

final class Money
{
    public function __construct(public readonly int $cents)
    {
    }

    public function plus(self $other): self
    {
        return new self($this->cents + $other->cents);
    }

    public function times(int $factor): self
    {
        return new self($this->cents * $factor);
    }

    public function __toString(): string
    {
        return number_format($this->cents / 100, 2);
    }
}
