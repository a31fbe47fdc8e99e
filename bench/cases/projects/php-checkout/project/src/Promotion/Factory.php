<?php

declare(strict_types=1);

namespace Shop\Promotion;

require_once __DIR__ . '/Promotion.php';
require_once __DIR__ . '/MultiBuy.php';
require_once __DIR__ . '/Threshold.php';

final class Factory
{
    /** @return array<string, Promotion> */
    public static function fromFile(string $path): array
    {
        return array_map(
            static fn (array $settings): Promotion => match ($settings['type']) {
                'multibuy' => new MultiBuy($settings),
                'threshold' => new Threshold($settings),
            },
            parse_ini_file($path, true),
        );
    }
}
