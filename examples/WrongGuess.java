/**
 * The optimising compiler guesses that every shape is a square, until a circle turns up.
 * Run with -XX:+PrintCompilation -XX:+PrintInlining -XX:+TraceDeoptimization -XX:CompileOnly=WrongGuess::twice.
 */
public class WrongGuess {
    interface Shape {
        double area();
    }

    record Square(double side) implements Shape {
        public double area() { return side * side; }
    }

    record Circle(double radius) implements Shape {
        public double area() { return Math.PI * radius * radius; }
    }

    static double twice(Shape shape) {
        return 2 * shape.area();
    }

    public static void main(String[] args) {
        for (Shape shape : new Shape[] {new Square(2), new Circle(1)}) {
            System.out.println("now: " + shape);
            double sum = 0;
            for (int i = 0; i < 50_000; i++) sum += twice(shape);
            System.out.println("sum: " + Math.round(sum));
        }
    }
}
