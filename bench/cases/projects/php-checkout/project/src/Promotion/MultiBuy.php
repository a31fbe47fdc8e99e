<?php

declare(strict_types=1);

namespace Shop\Promotion;

use Shop\Basket;
use Shop\Money;

final class MultiBuy extends Promotion
{
    public function discount(Basket $basket): ?Money
    {
        [$product, $quantity] = $basket->lines()[$this->settings['sku']] ?? [null, 0];
        $free = intdiv($quantity, (int) $this->settings['every']);

        return $free > 0 ? $product->price->times($free) : null;
    }
}
