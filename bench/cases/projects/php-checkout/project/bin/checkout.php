<?php

declare(strict_types=1);

use Shop\Basket;
use Shop\Money;
use Shop\Product;
use Shop\Promotion\Factory;
use Shop\Receipt;

require_once __DIR__ . '/../src/Basket.php';
require_once __DIR__ . '/../src/Receipt.php';
require_once __DIR__ . '/../src/Promotion/Factory.php';

$basket = new Basket();
$basket->add(new Product('COFFEE', 'House blend, 250 g', new Money(799)), 4);
$basket->add(new Product('FILTER', 'Paper filters', new Money(349)));
$basket->add(new Product('GRINDER', 'Hand grinder', new Money(2450)));

$promotions = Factory::fromFile(__DIR__ . '/../config/promotions.ini');

echo (new Receipt($basket, $promotions))->render();
