package GNAT.Altivec.Vector_Views is
   type Vchar_Range is range 1 .. 16;
   type Vshort_Range is range 1 .. 8;
   type Vint_Range is range 1 .. 4;
   type Vfloat_Range is range 1 .. 4;
   type Vpixel_Range is range 1 .. 8;
   type Varray_float is array (Vfloat_Range) of C_float;
   type VF_View is record
      Values : Varray_float;
   end record;
   type Varray_pixel is array (Vpixel_Range) of pixel;
   type VP_View is record
      Values : Varray_pixel;
   end record;
   type Varray_unsigned_char is array (Vchar_Range) of unsigned_char;
   type VUC_View is record
      Values : Varray_unsigned_char;
   end record;
   type Varray_signed_char is array (Vchar_Range) of signed_char;
   type VSC_View is record
      Values : Varray_signed_char;
   end record;
   type Varray_bool_char is array (Vchar_Range) of bool_char;
   type VBC_View is record
      Values : Varray_bool_char;
   end record;
   type Varray_unsigned_short is array (Vshort_Range) of unsigned_short;
   type VUS_View is record
      Values : Varray_unsigned_short;
   end record;
   type Varray_signed_short is array (Vshort_Range) of signed_short;
   type VSS_View is record
      Values : Varray_signed_short;
   end record;
   type Varray_bool_short is array (Vshort_Range) of bool_short;
   type VBS_View is record
      Values : Varray_bool_short;
   end record;
   type Varray_unsigned_int is array (Vint_Range) of unsigned_int;
   type VUI_View is record
      Values : Varray_unsigned_int;
   end record;
   type Varray_signed_int is array (Vint_Range) of signed_int;
   type VSI_View is record
      Values : Varray_signed_int;
   end record;
   type Varray_bool_int is array (Vint_Range) of bool_int;
   type VBI_View is record
      Values : Varray_bool_int;
   end record;
end GNAT.Altivec.Vector_Views;
