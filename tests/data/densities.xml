<?xml version="1.0"?>
<!-- Each density and statistic once, on simulated data. densities.tsv has what BEAST 10.5.0 logs at state 0. -->
<beast version="10.5.0">
<taxa id="taxa">
  <taxon id="A"><date value="2000" direction="forwards" units="years"/></taxon>
  <taxon id="B"><date value="1999.5" direction="forwards" units="years"/></taxon>
  <taxon id="C"><date value="2000" direction="forwards" units="years"/></taxon>
  <taxon id="D"><date value="1999" direction="forwards" units="years"/></taxon>
  <taxon id="E"><date value="1998.2" direction="forwards" units="years"/></taxon>
  <taxon id="F"><date value="1999.9" direction="forwards" units="years"/></taxon>
</taxa>
<taxa id="AB"><taxon idref="A"/><taxon idref="B"/></taxa>
<taxa id="AC"><taxon idref="A"/><taxon idref="C"/></taxa>
<alignment id="dna" dataType="nucleotide">
  <sequence><taxon idref="A"/>RCTCAAGTT---TCAATATTTTCTCTTCGCTTGGACAACTGT</sequence>
  <sequence><taxon idref="B"/>GTTGAAGGTCCGTCAGTATTTTCTTGTGGGCTGCGAACCTCG</sequence>
  <sequence><taxon idref="C"/>GCTCAAGTACCGTCAGGCTTTTCTGTTGGCTCCGACTACTCT</sequence>
  <sequence><taxon idref="D"/>GCTCGAGTTCCGTTGGTATTYNCTGTTGGCTTGGACAACTCT</sequence>
  <sequence><taxon idref="E"/>TTGCAAGTCTCGTCAGTATTTTATGTTGGCTTGGACAACTCT</sequence>
  <sequence><taxon idref="F"/>GCTCGAGCTCCGTCAGTATTTTCTGTTGGCTTGGACGACTCT</sequence>
</alignment>
<alignment id="protein" dataType="amino acid">
  <sequence><taxon idref="A"/>AWDEFGPIGLMSPQLSTVWR</sequence>
  <sequence><taxon idref="B"/>BZXEFGHIKLLNSQESTVYY</sequence>
  <sequence><taxon idref="C"/>ACDWFGHEVLMYPSPSHRDY</sequence>
  <sequence><taxon idref="D"/>AWDLFGHIKLMDKDASTVWY</sequence>
  <sequence><taxon idref="E"/>ACEFRGQDCLDNPQRATVSY</sequence>
  <sequence><taxon idref="F"/>CCDELVHIKLLNPQRGTVWY</sequence>
</alignment>
<convert id="codons" dataType="codon" geneticCode="universal"><alignment idref="dna"/></convert>
<patterns id="dna.patterns"><alignment idref="dna"/></patterns>
<patterns id="third.patterns" from="3" to="36" every="3"><alignment idref="dna"/></patterns>
<patterns id="protein.patterns"><alignment idref="protein"/></patterns>
<patterns id="codon.patterns"><alignment idref="codons"/></patterns>
<newick id="start">(((A:1.2,B:0.7):1.8,(C:2.1,D:1.1):0.9):1.5,(E:0.8,F:2.5):1.9);</newick>
<treeModel id="tree"><newick idref="start"/>
  <rootHeight><parameter id="rootHeight"/></rootHeight>
  <nodeHeights internalNodes="true"><parameter id="heights"/></nodeHeights>
</treeModel>
<constantSize id="constant.model" units="years"><populationSize><parameter value="2"/></populationSize></constantSize>
<coalescentLikelihood id="constant">
  <model><constantSize idref="constant.model"/></model>
  <populationTree><treeModel idref="tree"/></populationTree>
</coalescentLikelihood>
<exponentialGrowth id="growth.model" units="years">
  <populationSize><parameter value="2"/></populationSize>
  <growthRate><parameter value="0.5"/></growthRate>
</exponentialGrowth>
<coalescentLikelihood id="growth">
  <model><exponentialGrowth idref="growth.model"/></model>
  <populationTree><treeModel idref="tree"/></populationTree>
</coalescentLikelihood>
<exponentialGrowth id="decline.model" units="years">
  <populationSize><parameter value="2"/></populationSize>
  <growthRate><parameter value="-0.3"/></growthRate>
</exponentialGrowth>
<coalescentLikelihood id="decline">
  <model><exponentialGrowth idref="decline.model"/></model>
  <populationTree><treeModel idref="tree"/></populationTree>
</coalescentLikelihood>
<exponentialGrowth id="doubling.model" units="years">
  <populationSize><parameter value="2"/></populationSize>
  <doublingTime><parameter value="3"/></doublingTime>
</exponentialGrowth>
<coalescentLikelihood id="doubling">
  <model><exponentialGrowth idref="doubling.model"/></model>
  <populationTree><treeModel idref="tree"/></populationTree>
</coalescentLikelihood>
<logisticGrowth id="logistic.model" units="years">
  <populationSize><parameter value="2"/></populationSize>
  <growthRate><parameter value="0.8"/></growthRate>
  <t50><parameter value="2"/></t50>
</logisticGrowth>
<coalescentLikelihood id="logistic">
  <model><logisticGrowth idref="logistic.model"/></model>
  <populationTree><treeModel idref="tree"/></populationTree>
</coalescentLikelihood>
<gmrfSkyGridLikelihood id="skygrid">
  <populationSizes><parameter value="0.1 0.5 -0.2 0.9"/></populationSizes>
  <precisionParameter><parameter value="2"/></precisionParameter>
  <numGridPoints><parameter value="3"/></numGridPoints>
  <cutOff><parameter value="3.3"/></cutOff>
  <populationTree><treeModel idref="tree"/></populationTree>
</gmrfSkyGridLikelihood>
<yuleModel id="yule.model" units="years"><birthRate><parameter value="0.7"/></birthRate></yuleModel>
<speciationLikelihood id="yule">
  <model><yuleModel idref="yule.model"/></model>
  <speciesTree><treeModel idref="tree"/></speciesTree>
</speciationLikelihood>
<birthDeathModel id="sampled.model" units="years">
  <birthMinusDeathRate><parameter value="0.7"/></birthMinusDeathRate>
  <relativeDeathRate><parameter value="0.4"/></relativeDeathRate>
  <sampleProbability><parameter value="0.3"/></sampleProbability>
</birthDeathModel>
<speciationLikelihood id="sampled">
  <model><birthDeathModel idref="sampled.model"/></model>
  <speciesTree><treeModel idref="tree"/></speciesTree>
</speciationLikelihood>
<birthDeathModel id="unscaled.model" units="years" type="UNSCALED">
  <birthMinusDeathRate><parameter value="0.7"/></birthMinusDeathRate>
  <relativeDeathRate><parameter value="0.4"/></relativeDeathRate>
</birthDeathModel>
<speciationLikelihood id="unscaled">
  <model><birthDeathModel idref="unscaled.model"/></model>
  <speciesTree><treeModel idref="tree"/></speciesTree>
</speciationLikelihood>
<birthDeathModel id="timesonly.model" units="years" type="TIMESONLY">
  <birthMinusDeathRate><parameter value="0.7"/></birthMinusDeathRate>
  <relativeDeathRate><parameter value="0.4"/></relativeDeathRate>
</birthDeathModel>
<speciationLikelihood id="timesonly">
  <model><birthDeathModel idref="timesonly.model"/></model>
  <speciesTree><treeModel idref="tree"/></speciesTree>
</speciationLikelihood>
<birthDeathModel id="oriented.model" units="years" type="ORIENTED">
  <birthMinusDeathRate><parameter value="0.7"/></birthMinusDeathRate>
  <relativeDeathRate><parameter value="0.4"/></relativeDeathRate>
</birthDeathModel>
<speciationLikelihood id="oriented">
  <model><birthDeathModel idref="oriented.model"/></model>
  <speciesTree><treeModel idref="tree"/></speciesTree>
</speciationLikelihood>
<birthDeathModel id="labeled.model" units="years" type="LABELED">
  <birthMinusDeathRate><parameter value="0.7"/></birthMinusDeathRate>
  <relativeDeathRate><parameter value="0.4"/></relativeDeathRate>
</birthDeathModel>
<speciationLikelihood id="labeled">
  <model><birthDeathModel idref="labeled.model"/></model>
  <speciesTree><treeModel idref="tree"/></speciesTree>
</speciationLikelihood>
<strictClockBranchRates id="strict"><rate><parameter id="rate" value="0.1"/></rate></strictClockBranchRates>
<discretizedBranchRates id="lognormal.clock" randomizeRates="false">
  <treeModel idref="tree"/>
  <distribution><logNormalDistributionModel meanInRealSpace="true">
  <mean><parameter value="0.1"/></mean><stdev><parameter value="0.05"/></stdev>
  </logNormalDistributionModel></distribution>
  <rateCategories><parameter id="lognormal.categories"/></rateCategories>
</discretizedBranchRates>
<rateStatistic id="lognormal.mean" mode="mean" internal="true" external="true"><treeModel idref="tree"/><discretizedBranchRates idref="lognormal.clock"/></rateStatistic>
<discretizedBranchRates id="logscale.clock" randomizeRates="false" overSampling="3">
  <treeModel idref="tree"/>
  <distribution><logNormalDistributionModel meanInRealSpace="false">
  <mean><parameter value="-2"/></mean><stdev><parameter value="0.5"/></stdev>
  </logNormalDistributionModel></distribution>
  <rateCategories><parameter id="logscale.categories"/></rateCategories>
</discretizedBranchRates>
<rateStatistic id="logscale.mean" mode="mean" internal="true" external="true"><treeModel idref="tree"/><discretizedBranchRates idref="logscale.clock"/></rateStatistic>
<discretizedBranchRates id="exponential.clock" randomizeRates="false">
  <treeModel idref="tree"/>
  <distribution><exponentialDistributionModel><mean><parameter value="0.1"/></mean></exponentialDistributionModel></distribution>
  <rateCategories><parameter id="exponential.categories"/></rateCategories>
</discretizedBranchRates>
<rateStatistic id="exponential.mean" mode="mean" internal="true" external="true"><treeModel idref="tree"/><discretizedBranchRates idref="exponential.clock"/></rateStatistic>
<discretizedBranchRates id="gamma.clock" randomizeRates="false">
  <treeModel idref="tree"/>
  <distribution><gammaDistributionModel>
  <mean><parameter value="0.1"/></mean><shape><parameter value="2"/></shape>
  </gammaDistributionModel></distribution>
  <rateCategories><parameter id="gamma.categories"/></rateCategories>
</discretizedBranchRates>
<rateStatistic id="gamma.mean" mode="mean" internal="true" external="true"><treeModel idref="tree"/><discretizedBranchRates idref="gamma.clock"/></rateStatistic>
<rateStatistic id="variance" mode="variance" internal="true" external="false"><treeModel idref="tree"/><discretizedBranchRates idref="lognormal.clock"/></rateStatistic>
<rateStatistic id="variation" mode="coefficientOfVariation" internal="false" external="true"><treeModel idref="tree"/><discretizedBranchRates idref="lognormal.clock"/></rateStatistic>
<rateCovarianceStatistic id="covariance"><treeModel idref="tree"/><discretizedBranchRates idref="lognormal.clock"/></rateCovarianceStatistic>
<frequencyModel id="pi" dataType="nucleotide"><frequencies><parameter id="frequencies" value="0.1 0.2 0.3 0.4"/></frequencies></frequencyModel>
<frequencyModel id="empirical" dataType="nucleotide">
  <alignment idref="dna"/>
  <frequencies><parameter id="counted" dimension="4"/></frequencies>
</frequencyModel>
<HKYModel id="hky.model">
  <frequencies><frequencyModel idref="pi"/></frequencies>
  <kappa><parameter id="kappa" value="2"/></kappa>
</HKYModel>
<treeDataLikelihood id="hky">
  <partition><patterns idref="dna.patterns"/><siteModel>
  <substitutionModel><HKYModel idref="hky.model"/></substitutionModel>
  </siteModel></partition><treeModel idref="tree"/><strictClockBranchRates idref="strict"/>
</treeDataLikelihood>
<treeDataLikelihood id="ambiguities" useAmbiguities="true">
  <partition><patterns idref="dna.patterns"/><siteModel>
  <substitutionModel><HKYModel idref="hky.model"/></substitutionModel>
  </siteModel></partition><treeModel idref="tree"/><strictClockBranchRates idref="strict"/>
</treeDataLikelihood>
<treeDataLikelihood id="hky+g">
  <partition><patterns idref="dna.patterns"/><siteModel>
  <substitutionModel><HKYModel idref="hky.model"/></substitutionModel>
  <gammaShape gammaCategories="4"><parameter value="0.5"/></gammaShape>
  </siteModel></partition><treeModel idref="tree"/><strictClockBranchRates idref="strict"/>
</treeDataLikelihood>
<treeDataLikelihood id="hky+g6">
  <partition><patterns idref="dna.patterns"/><siteModel>
  <substitutionModel><HKYModel idref="hky.model"/></substitutionModel>
  <gammaShape gammaCategories="6"><parameter value="0.5"/></gammaShape>
  </siteModel></partition><treeModel idref="tree"/><strictClockBranchRates idref="strict"/>
</treeDataLikelihood>
<treeDataLikelihood id="hky+i">
  <partition><patterns idref="dna.patterns"/><siteModel>
  <substitutionModel><HKYModel idref="hky.model"/></substitutionModel>
  <proportionInvariant><parameter value="0.3"/></proportionInvariant>
  </siteModel></partition><treeModel idref="tree"/><strictClockBranchRates idref="strict"/>
</treeDataLikelihood>
<treeDataLikelihood id="hky+i+g">
  <partition><patterns idref="dna.patterns"/><siteModel>
  <substitutionModel><HKYModel idref="hky.model"/></substitutionModel>
  <gammaShape gammaCategories="4"><parameter value="0.5"/></gammaShape>
  <proportionInvariant><parameter value="0.3"/></proportionInvariant>
  </siteModel></partition><treeModel idref="tree"/><strictClockBranchRates idref="strict"/>
</treeDataLikelihood>
<treeDataLikelihood id="relative">
  <partition><patterns idref="third.patterns"/><siteModel>
  <substitutionModel><HKYModel idref="hky.model"/></substitutionModel>
  <relativeRate weight="3"><parameter value="0.4"/></relativeRate>
  </siteModel></partition><treeModel idref="tree"/><strictClockBranchRates idref="strict"/>
</treeDataLikelihood>
<treeDataLikelihood id="relaxed">
  <partition><patterns idref="dna.patterns"/><siteModel>
  <substitutionModel><HKYModel idref="hky.model"/></substitutionModel>
  <gammaShape gammaCategories="4"><parameter value="0.5"/></gammaShape>
  </siteModel></partition><treeModel idref="tree"/><discretizedBranchRates idref="lognormal.clock"/>
</treeDataLikelihood>
<TN93Model id="tn93.model">
  <frequencies><frequencyModel idref="empirical"/></frequencies>
  <kappa1><parameter value="2"/></kappa1><kappa2><parameter value="5"/></kappa2>
</TN93Model>
<treeDataLikelihood id="tn93">
  <partition><patterns idref="dna.patterns"/><siteModel>
  <substitutionModel><TN93Model idref="tn93.model"/></substitutionModel>
  </siteModel></partition><treeModel idref="tree"/><strictClockBranchRates idref="strict"/>
</treeDataLikelihood>
<gtrModel id="gtr.model">
  <frequencies><frequencyModel idref="pi"/></frequencies>
  <rates><parameter id="rates" value="0.5 2 0.3 0.7 1.9 0.6"/></rates>
</gtrModel>
<treeDataLikelihood id="gtr">
  <partition><patterns idref="dna.patterns"/><siteModel>
  <substitutionModel><gtrModel idref="gtr.model"/></substitutionModel>
  </siteModel></partition><treeModel idref="tree"/><strictClockBranchRates idref="strict"/>
</treeDataLikelihood>
<gtrModel id="gtr5.model">
  <frequencies><frequencyModel idref="pi"/></frequencies>
  <rateAC><parameter value="0.2"/></rateAC>
  <rateAG><parameter value="1.3"/></rateAG>
  <rateAT><parameter value="0.4"/></rateAT>
  <rateCG><parameter value="0.1"/></rateCG>
  <rateGT><parameter value="0.3"/></rateGT>
</gtrModel>
<treeDataLikelihood id="gtr5">
  <partition><patterns idref="dna.patterns"/><siteModel>
  <substitutionModel><gtrModel idref="gtr5.model"/></substitutionModel>
  </siteModel></partition><treeModel idref="tree"/><strictClockBranchRates idref="strict"/>
</treeDataLikelihood>
<yangCodonModel id="gy94.model" geneticCode="universal">
  <frequencyModel dataType="codon-universal" normalize="true">
  <frequencies><parameter value="1 2 3 4 5 1 2 3 4 5 1 2 3 4 5 1 2 3 4 5 1 2 3 4 5 1 2 3 4 5 1 2 3 4 5 1 2 3 4 5 1 2 3 4 5 1 2 3 4 5 1 2 3 4 5 1 2 3 4 5 1"/></frequencies>
  </frequencyModel>
  <omega><parameter value="0.3"/></omega><kappa><parameter value="3"/></kappa>
</yangCodonModel>
<treeDataLikelihood id="gy94">
  <partition><patterns idref="codon.patterns"/><siteModel>
  <substitutionModel><yangCodonModel idref="gy94.model"/></substitutionModel>
  <gammaShape gammaCategories="4"><parameter value="0.5"/></gammaShape>
  </siteModel></partition><treeModel idref="tree"/><strictClockBranchRates idref="strict"/>
</treeDataLikelihood>
<treeDataLikelihood id="blosum62">
  <partition><patterns idref="protein.patterns"/><siteModel>
  <substitutionModel><aminoAcidModel type="blosum62"/></substitutionModel>
  </siteModel></partition><treeModel idref="tree"/><strictClockBranchRates idref="strict"/>
</treeDataLikelihood>
<treeDataLikelihood id="dayhoff">
  <partition><patterns idref="protein.patterns"/><siteModel>
  <substitutionModel><aminoAcidModel type="dayhoff"/></substitutionModel>
  </siteModel></partition><treeModel idref="tree"/><strictClockBranchRates idref="strict"/>
</treeDataLikelihood>
<treeDataLikelihood id="JTT">
  <partition><patterns idref="protein.patterns"/><siteModel>
  <substitutionModel><aminoAcidModel type="JTT"/></substitutionModel>
  </siteModel></partition><treeModel idref="tree"/><strictClockBranchRates idref="strict"/>
</treeDataLikelihood>
<treeDataLikelihood id="mtREV">
  <partition><patterns idref="protein.patterns"/><siteModel>
  <substitutionModel><aminoAcidModel type="mtREV"/></substitutionModel>
  </siteModel></partition><treeModel idref="tree"/><strictClockBranchRates idref="strict"/>
</treeDataLikelihood>
<treeDataLikelihood id="cpREV">
  <partition><patterns idref="protein.patterns"/><siteModel>
  <substitutionModel><aminoAcidModel type="cpREV"/></substitutionModel>
  </siteModel></partition><treeModel idref="tree"/><strictClockBranchRates idref="strict"/>
</treeDataLikelihood>
<treeDataLikelihood id="WAG" useAmbiguities="true">
  <partition><patterns idref="protein.patterns"/><siteModel>
  <substitutionModel><aminoAcidModel type="WAG"/></substitutionModel>
  </siteModel></partition><treeModel idref="tree"/><strictClockBranchRates idref="strict"/>
</treeDataLikelihood>
<treeDataLikelihood id="LG">
  <partition><patterns idref="protein.patterns"/><siteModel>
  <substitutionModel><aminoAcidModel type="LG"/></substitutionModel>
  </siteModel></partition><treeModel idref="tree"/><strictClockBranchRates idref="strict"/>
</treeDataLikelihood>
<treeDataLikelihood id="FLU">
  <partition><patterns idref="protein.patterns"/><siteModel>
  <substitutionModel><aminoAcidModel type="FLU"/></substitutionModel>
  </siteModel></partition><treeModel idref="tree"/><strictClockBranchRates idref="strict"/>
</treeDataLikelihood>
<treeDataLikelihood id="mtVer">
  <partition><patterns idref="protein.patterns"/><siteModel>
  <substitutionModel><aminoAcidModel type="mtVer"/></substitutionModel>
  </siteModel></partition><treeModel idref="tree"/><strictClockBranchRates idref="strict"/>
</treeDataLikelihood>
<treeDataLikelihood id="mtPro">
  <partition><patterns idref="protein.patterns"/><siteModel>
  <substitutionModel><aminoAcidModel type="mtPro"/></substitutionModel>
  </siteModel></partition><treeModel idref="tree"/><strictClockBranchRates idref="strict"/>
</treeDataLikelihood>
<treeDataLikelihood id="mtMet">
  <partition><patterns idref="protein.patterns"/><siteModel>
  <substitutionModel><aminoAcidModel type="mtMet"/></substitutionModel>
  </siteModel></partition><treeModel idref="tree"/><strictClockBranchRates idref="strict"/>
</treeDataLikelihood>
<treeDataLikelihood id="mtInv">
  <partition><patterns idref="protein.patterns"/><siteModel>
  <substitutionModel><aminoAcidModel type="mtInv"/></substitutionModel>
  </siteModel></partition><treeModel idref="tree"/><strictClockBranchRates idref="strict"/>
</treeDataLikelihood>
<treeDataLikelihood id="mtDeu">
  <partition><patterns idref="protein.patterns"/><siteModel>
  <substitutionModel><aminoAcidModel type="mtDeu"/></substitutionModel>
  </siteModel></partition><treeModel idref="tree"/><strictClockBranchRates idref="strict"/>
</treeDataLikelihood>
<treeDataLikelihood id="mtMam">
  <partition><patterns idref="protein.patterns"/><siteModel>
  <substitutionModel><aminoAcidModel type="mtMam"/></substitutionModel>
  </siteModel></partition><treeModel idref="tree"/><strictClockBranchRates idref="strict"/>
</treeDataLikelihood>
<treeDataLikelihood id="ThreeDi">
  <partition><patterns idref="protein.patterns"/><siteModel>
  <substitutionModel><aminoAcidModel type="ThreeDi"/></substitutionModel>
  </siteModel></partition><treeModel idref="tree"/><strictClockBranchRates idref="strict"/>
</treeDataLikelihood>
<uniformPrior id="uniformPrior" lower="1" upper="5"><parameter idref="kappa"/></uniformPrior>
<exponentialPrior id="exponentialPrior" mean="3" offset="0.5"><parameter idref="kappa"/></exponentialPrior>
<gammaPrior id="gammaPrior" shape="2.5" scale="0.7" offset="0"><parameter idref="kappa"/></gammaPrior>
<inverseGammaPrior id="inverseGammaPrior" shape="3" scale="2"><parameter idref="kappa"/></inverseGammaPrior>
<normalPrior id="normalPrior" mean="1" stdev="2"><parameter idref="rates"/></normalPrior>
<logNormalPrior id="logNormalPrior.mu" mu="1" sigma="1.25"><parameter idref="kappa"/></logNormalPrior>
<logNormalPrior id="logNormalPrior.real" mean="1" stdev="1.25"><parameter idref="kappa"/></logNormalPrior>
<logNormalPrior id="logNormalPrior.flagged" mean="1" stdev="1.25" meanInRealSpace="true"><parameter idref="kappa"/></logNormalPrior>
<logNormalPrior id="logNormalPrior.log" mean="1" stdev="1.25" meanInRealSpace="false" offset="0.2"><parameter idref="kappa"/></logNormalPrior>
<laplacePrior id="laplacePrior" mean="0" scale="3"><parameter idref="kappa"/></laplacePrior>
<cauchyPrior id="cauchyPrior" median="1" scale="3"><parameter idref="kappa"/></cauchyPrior>
<betaPrior id="betaPrior" shape="2" shapeB="3" offset="1" scale="4"><parameter idref="kappa"/></betaPrior>
<poissonPrior id="poissonPrior" mean="0.7" offset="0"><parameter idref="kappa"/></poissonPrior>
<oneOnXPrior id="oneOnXPrior"><parameter idref="kappa"/></oneOnXPrior>
<dirichletPrior id="dirichletPrior.rates" alpha="2" sumsTo="6"><parameter idref="rates"/></dirichletPrior>
<dirichletPrior id="dirichletPrior.counts" counts="1 2 3 4"><parameter idref="frequencies"/></dirichletPrior>
<ctmcScalePrior id="ctmcScalePrior"><ctmcScale><parameter idref="rate"/></ctmcScale><treeModel idref="tree"/></ctmcScalePrior>
<treeHeightStatistic id="height"><treeModel idref="tree"/></treeHeightStatistic>
<treeLengthStatistic id="length"><treeModel idref="tree"/></treeLengthStatistic>
<tmrcaStatistic id="tmrca"><mrca><taxa idref="AB"/></mrca><treeModel idref="tree"/></tmrcaStatistic>
<tmrcaStatistic id="stem" includeStem="true"><mrca><taxa idref="AB"/></mrca><treeModel idref="tree"/></tmrcaStatistic>
<tmrcaStatistic id="age" absolute="true"><mrca><taxa idref="AC"/></mrca><treeModel idref="tree"/></tmrcaStatistic>
<sumStatistic id="sum" elementwise="true"><parameter idref="rates"/></sumStatistic>
<productStatistic id="product"><parameter idref="kappa"/><parameter idref="rate"/></productStatistic>
<operators id="operators"><scaleOperator scaleFactor="0.75" weight="1"><parameter idref="kappa"/></scaleOperator></operators>
<mcmc chainLength="1">
  <joint id="joint"><prior><treeDataLikelihood idref="hky"/></prior></joint>
  <operators idref="operators"/>
  <log logEvery="1" fileName="densities.log">
    <coalescentLikelihood idref="constant"/>
    <coalescentLikelihood idref="growth"/>
    <coalescentLikelihood idref="decline"/>
    <coalescentLikelihood idref="doubling"/>
    <coalescentLikelihood idref="logistic"/>
    <gmrfSkyGridLikelihood idref="skygrid"/>
    <speciationLikelihood idref="yule"/>
    <speciationLikelihood idref="sampled"/>
    <speciationLikelihood idref="unscaled"/>
    <speciationLikelihood idref="timesonly"/>
    <speciationLikelihood idref="oriented"/>
    <speciationLikelihood idref="labeled"/>
    <strictClockBranchRates idref="strict"/>
    <discretizedBranchRates idref="lognormal.clock"/>
    <rateStatistic idref="lognormal.mean"/>
    <discretizedBranchRates idref="logscale.clock"/>
    <rateStatistic idref="logscale.mean"/>
    <discretizedBranchRates idref="exponential.clock"/>
    <rateStatistic idref="exponential.mean"/>
    <discretizedBranchRates idref="gamma.clock"/>
    <rateStatistic idref="gamma.mean"/>
    <rateStatistic idref="variance"/>
    <rateStatistic idref="variation"/>
    <rateCovarianceStatistic idref="covariance"/>
    <parameter idref="counted"/>
    <treeDataLikelihood idref="hky"/>
    <treeDataLikelihood idref="ambiguities"/>
    <treeDataLikelihood idref="hky+g"/>
    <treeDataLikelihood idref="hky+g6"/>
    <treeDataLikelihood idref="hky+i"/>
    <treeDataLikelihood idref="hky+i+g"/>
    <treeDataLikelihood idref="relative"/>
    <treeDataLikelihood idref="relaxed"/>
    <treeDataLikelihood idref="tn93"/>
    <treeDataLikelihood idref="gtr"/>
    <parameter idref="rates"/>
    <treeDataLikelihood idref="gtr5"/>
    <treeDataLikelihood idref="gy94"/>
    <treeDataLikelihood idref="blosum62"/>
    <treeDataLikelihood idref="dayhoff"/>
    <treeDataLikelihood idref="JTT"/>
    <treeDataLikelihood idref="mtREV"/>
    <treeDataLikelihood idref="cpREV"/>
    <treeDataLikelihood idref="WAG"/>
    <treeDataLikelihood idref="LG"/>
    <treeDataLikelihood idref="FLU"/>
    <treeDataLikelihood idref="mtVer"/>
    <treeDataLikelihood idref="mtPro"/>
    <treeDataLikelihood idref="mtMet"/>
    <treeDataLikelihood idref="mtInv"/>
    <treeDataLikelihood idref="mtDeu"/>
    <treeDataLikelihood idref="mtMam"/>
    <treeDataLikelihood idref="ThreeDi"/>
    <uniformPrior idref="uniformPrior"/>
    <exponentialPrior idref="exponentialPrior"/>
    <gammaPrior idref="gammaPrior"/>
    <inverseGammaPrior idref="inverseGammaPrior"/>
    <normalPrior idref="normalPrior"/>
    <logNormalPrior idref="logNormalPrior.mu"/>
    <logNormalPrior idref="logNormalPrior.real"/>
    <logNormalPrior idref="logNormalPrior.flagged"/>
    <logNormalPrior idref="logNormalPrior.log"/>
    <laplacePrior idref="laplacePrior"/>
    <cauchyPrior idref="cauchyPrior"/>
    <betaPrior idref="betaPrior"/>
    <poissonPrior idref="poissonPrior"/>
    <oneOnXPrior idref="oneOnXPrior"/>
    <dirichletPrior idref="dirichletPrior.rates"/>
    <dirichletPrior idref="dirichletPrior.counts"/>
    <ctmcScalePrior idref="ctmcScalePrior"/>
    <treeHeightStatistic idref="height"/>
    <treeLengthStatistic idref="length"/>
    <tmrcaStatistic idref="tmrca"/>
    <tmrcaStatistic idref="stem"/>
    <tmrcaStatistic idref="age"/>
    <sumStatistic idref="sum"/>
    <productStatistic idref="product"/>
  </log>
</mcmc>
</beast>
