package dev.harbor.core;

public final class Depths {
    private Depths() {}

    public static double metres(double fathoms) {
        return fathoms * 1.8288;
    }
}
