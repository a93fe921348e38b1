// The tests change a few bytes in each of these pairs, so that one stage of verification fails.

class Parent {}

class Child extends Parent {
    public static void main(String[] args) {}
}

class IllTyped {
    public static void main(String[] args) { System.out.println(0x1234); }
}

class Callee {
    static void vanishes() {}
}

class Caller {
    public static void main(String[] args) {
        System.out.println("before");
        Callee.vanishes();
    }
}
