// Floating point in mutable objects: bodies under gravity, stepped with the leapfrog method.
import java.util.Random;

public class Orbits {
    static final int ROUNDS = 9000;

    static class Body {
        double x, y, z, vx, vy, vz, mass;
    }

    static void step(Body[] bodies, double dt) {
        for (int i = 0; i < bodies.length; i++) {
            Body a = bodies[i];
            for (int j = i + 1; j < bodies.length; j++) {
                Body b = bodies[j];
                double dx = a.x - b.x, dy = a.y - b.y, dz = a.z - b.z;
                double squared = dx * dx + dy * dy + dz * dz + 0.01;
                double pull = dt / (squared * Math.sqrt(squared));
                a.vx -= dx * b.mass * pull;
                a.vy -= dy * b.mass * pull;
                a.vz -= dz * b.mass * pull;
                b.vx += dx * a.mass * pull;
                b.vy += dy * a.mass * pull;
                b.vz += dz * a.mass * pull;
            }
        }
        for (Body body : bodies) {
            body.x += dt * body.vx;
            body.y += dt * body.vy;
            body.z += dt * body.vz;
        }
    }

    public static void main(String[] args) {
        int percent = args.length > 0 ? Integer.parseInt(args[0]) : 100;
        int rounds = Math.max(1, ROUNDS * percent / 100);
        Random random = new Random(5);
        Body[] bodies = new Body[200];
        for (int i = 0; i < bodies.length; i++) {
            Body body = bodies[i] = new Body();
            body.x = random.nextDouble();
            body.y = random.nextDouble();
            body.z = random.nextDouble();
            body.mass = random.nextDouble() / 100;
        }
        for (int round = 0; round < rounds; round++) step(bodies, 0.001);
        System.out.println(bodies[0].x + " " + bodies[199].vz);
    }
}
