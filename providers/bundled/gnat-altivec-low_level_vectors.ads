package GNAT.Altivec.Low_Level_Vectors is
   type LL_VF is private;
   type LL_VP is private;
   type LL_VUC is private;
   type LL_VSC is private;
   type LL_VBC is private;
   type LL_VUS is private;
   type LL_VSS is private;
   type LL_VBS is private;
   type LL_VUI is private;
   type LL_VSI is private;
   type LL_VBI is private;
private
   type LL_VF is null record;
   type LL_VP is null record;
   type LL_VUC is null record;
   type LL_VSC is null record;
   type LL_VBC is null record;
   type LL_VUS is null record;
   type LL_VSS is null record;
   type LL_VBS is null record;
   type LL_VUI is null record;
   type LL_VSI is null record;
   type LL_VBI is null record;
end GNAT.Altivec.Low_Level_Vectors;
