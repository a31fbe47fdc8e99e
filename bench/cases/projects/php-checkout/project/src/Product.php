<?php

declare(strict_types=1);

namespace Shop;

require_once __DIR__ . '/Money.php';

final class Product
{
    public function __construct(
        public readonly string $sku,
        public readonly string $name,
        public readonly Money $price,
    ) {
    }
}
