<?php

declare(strict_types=1);

namespace Shop;

final class Receipt
{
    public function __construct(private Basket $basket, private array $promotions)
    {
    }

    public function render(): string
    {
        $text = '';
        foreach ($this->basket->lines() as [$product, $quantity]) {
            $text .= $this->row("{$quantity} x {$product->name}", $product->price->times($quantity));
        }

        $total = $this->basket->subtotal();
        foreach ($this->promotions as $name => $promotion) {
            $saving = $promotion->discount($this->basket)?->times(-1);
            if ($saving !== null) {
                $text .= $this->row($name, $saving);
                $total = $total->plus($saving);
            }
        }
        return $text . $this->row('TOTAL', $total);
    }

    private function row(string $label, Money $amount): string
    {
        return sprintf("%-28s %8s\n", $label, $amount);
    }
}
