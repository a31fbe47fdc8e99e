<?php

declare(strict_types=1);

namespace Shop;

require_once __DIR__ . '/Product.php';

final class Basket
{
    /** @var array<string, array{Product, int}> */
    private array $lines = [];

    public function add(Product $product, int $quantity = 1): void
    {
        $held = $this->lines[$product->sku][1] ?? 0;
        $this->lines[$product->sku] = [$product, $held + $quantity];
    }

    public function lines(): array
    {
        return $this->lines;
    }

    public function subtotal(): Money
    {
        $total = new Money(0);
        foreach ($this->lines as [$product, $quantity]) {
            $total = $total->plus($product->price->times($quantity));
        }
        return $total;
    }
}
