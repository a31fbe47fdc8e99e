<?php

declare(strict_types=1);

namespace Shop\Promotion;

use Shop\Basket;
use Shop\Money;

final class Threshold extends Promotion
{
    public function discount(Basket $basket): ?Money
    {
        if ($basket->subtotal()->cents < $this->settings['spend']) {
            return null;
        }
        return new Money($this->settings['amount']);
    }
}
