namespace Fixtures
{
    public readonly struct Money
    {
        public readonly int cents;

        public Money(int cents) => this.cents = cents;

        public static Money operator +(Money a, Money b) => new Money(a.cents + b.cents);
        public static Money operator +(Money a, int b) => new Money(a.cents + 100 * b);
        public static Money operator -(Money a, Money b) => new Money(a.cents - b.cents);
        public static Money operator -(Money a) => new Money(-a.cents);
        public static Money operator *(Money a, int b) => new Money(a.cents * b);
        public static Money operator /(Money a, int b) => new Money(a.cents / b);
        public static Money operator %(Money a, int b) => new Money(a.cents % b);
        public static Money operator &(Money a, Money b) => new Money(a.cents & b.cents);
        public static Money operator |(Money a, Money b) => new Money(a.cents | b.cents);
        public static Money operator ^(Money a, Money b) => new Money(a.cents ^ b.cents);
        public static Money operator ~(Money a) => new Money(~a.cents);
        public static Money operator <<(Money a, int b) => new Money(a.cents << b);
        public static Money operator >>(Money a, int b) => new Money(a.cents >> b);
        public static bool operator <(Money a, Money b) => a.cents < b.cents;
        public static bool operator >(Money a, Money b) => a.cents > b.cents;
        public static bool operator <=(Money a, Money b) => a.cents <= b.cents;
        public static bool operator >=(Money a, Money b) => a.cents >= b.cents;

        // Declared by the right operand's type alone.
        public static Money operator *(Vec3 a, Money b) => new Money((int)a.Sum * b.cents);
    }

    /// <summary>Equal to others whose bytes differ.</summary>
    public readonly struct Angle
    {
        readonly int degrees;

        public Angle(int degrees) => this.degrees = degrees;

        public static bool operator ==(Angle a, Angle b) => a.degrees % 360 == b.degrees % 360;
        public static bool operator !=(Angle a, Angle b) => !(a == b);

        public override bool Equals(object other) => other is Angle angle && this == angle;
        public override int GetHashCode() => degrees % 360;
    }

    public class Score
    {
        public int points;

        public Score(int points) => this.points = points;

        public static Score operator +(Score a, Score b) => new Score(a.points + b.points);
    }

    public class BonusScore : Score
    {
        public BonusScore(int points) : base(points) { }
    }
}
