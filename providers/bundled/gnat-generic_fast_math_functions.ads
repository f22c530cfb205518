generic
   type T is digits <>;
package GNAT.Generic_Fast_Math_Functions with Pure is
   function Sqrt (X : T'Base) return T'Base;
   function Exp (X : T'Base) return T'Base;
   function Log (X : T'Base) return T'Base;
   function Sin (X : T'Base) return T'Base;
   function Cos (X : T'Base) return T'Base;
   function Tan (X : T'Base) return T'Base;
   function Asin (X : T'Base) return T'Base;
   function Acos (X : T'Base) return T'Base;
   function Atan (X : T'Base) return T'Base;
   function Sinh (X : T'Base) return T'Base;
   function Cosh (X : T'Base) return T'Base;
   function Tanh (X : T'Base) return T'Base;
   function Pow (X, Y : T'Base) return T'Base;
end GNAT.Generic_Fast_Math_Functions;
