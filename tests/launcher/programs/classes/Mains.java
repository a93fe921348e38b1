// Main methods that work, and ones that do not.

class Inherits extends Hello {}

interface InInterface {
    static void main(String[] args) { System.out.println("interface"); }
}

class Dep {}

class ExtendsDep extends Dep {
    public static void main(String[] args) {}
}

class UsesDep {
    public static void main(String[] args) { System.out.println(new Dep().getClass()); }
}

class NotPublic {
    static void main(String[] args) {}
}

class NoParameter {
    public static void main() {}
}

class Capitalised {
    public static void Main(String[] args) {}
}

class NotStatic {
    public void main(String[] args) {}
}
