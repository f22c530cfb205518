package System.UTF_32 with Pure is
   type UTF_32 is range 0 .. 2 ** 31 - 1;
   type Category is
     (Cc, Cf, Cn, Co, Cs, Ll, Lm, Lo, Lt, Lu, Mc, Me, Mn, Nd, Nl, No,
      Pc, Pd, Pe, Pf, Pi, Po, Ps, Sc, Sk, Sm, So, Zl, Zp, Zs, Fe);
   function Get_Category (U : UTF_32) return Category;
   function Is_UTF_32_Letter (U : UTF_32) return Boolean;
   function Is_UTF_32_Letter (C : Category) return Boolean;
   function Is_UTF_32_Digit (U : UTF_32) return Boolean;
   function Is_UTF_32_Digit (C : Category) return Boolean;
   function Is_UTF_32_Mark (U : UTF_32) return Boolean;
   function Is_UTF_32_Mark (C : Category) return Boolean;
   function Is_UTF_32_Other (U : UTF_32) return Boolean;
   function Is_UTF_32_Other (C : Category) return Boolean;
   function Is_UTF_32_Punctuation (U : UTF_32) return Boolean;
   function Is_UTF_32_Punctuation (C : Category) return Boolean;
   function Is_UTF_32_Space (U : UTF_32) return Boolean;
   function Is_UTF_32_Space (C : Category) return Boolean;
   function Is_UTF_32_Non_Graphic (U : UTF_32) return Boolean;
   function Is_UTF_32_Non_Graphic (C : Category) return Boolean;
   function Is_UTF_32_Line_Terminator (U : UTF_32) return Boolean;
   function Is_UTF_32_NFKC (U : UTF_32) return Boolean;
   function Is_UTF_32_Basic (U : UTF_32) return Boolean;
   function UTF_32_To_Basic (U : UTF_32) return UTF_32;
   function UTF_32_To_Lower_Case (U : UTF_32) return UTF_32;
   function UTF_32_To_Upper_Case (U : UTF_32) return UTF_32;
end System.UTF_32;
