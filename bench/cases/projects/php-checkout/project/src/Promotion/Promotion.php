<?php

declare(strict_types=1);

namespace Shop\Promotion;

use Shop\Basket;
use Shop\Money;

abstract class Promotion
{
    public function __construct(protected array $settings)
    {
    }

    /** The amount saved, or null if the basket does not qualify. */
    abstract public function discount(Basket $basket): ?Money;
}
