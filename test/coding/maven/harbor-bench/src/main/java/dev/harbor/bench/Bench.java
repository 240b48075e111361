package dev.harbor.bench;

import dev.harbor.web.BerthService;

public final class Bench {
    public static void main(String[] args) {
        long start = System.nanoTime();
        new BerthService().fitting(4.0);
        System.out.println(System.nanoTime() - start);
    }
}
